package privatestate

// The framework's own keys. Each holds true while it is there. They are a stored format,
// and terraform-plugin-framework keeps any key that starts with a period.
const (
	// importedKey stands from an import to the first Read.
	importedKey = ".import_before_read"
	// adoptingKey stands from an import to the first Update that succeeds.
	adoptingKey = ".import_before_update"
)

// MarkImported records that the resource has been imported but not yet read.
func MarkImported(d *ProviderData) { d.swap(importedKey, []byte("true")) }

// TakeImported reports whether [MarkImported] was called, and removes the mark.
func TakeImported(d *ProviderData) bool { return d != nil && d.swap(importedKey, nil) != nil }

// BeginAdoption records that no configuration has been applied to the resource since its
// import, so that its state may lack what the API never returns.
func BeginAdoption(d *ProviderData) { d.swap(adoptingKey, []byte("true")) }

// Adopting reports whether an adoption has begun and not ended.
func Adopting(d *ProviderData) bool { return d.snapshot()[adoptingKey] != nil }

// EndAdoption removes the mark of [BeginAdoption], if there is one.
func EndAdoption(d *ProviderData) { d.swap(adoptingKey, nil) }
