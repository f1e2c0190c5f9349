package schemacheck

// Kind says what a schema describes.
type Kind uint8

// The kinds of schema. AnyKind asks only for the checks that all kinds share.
const (
	AnyKind Kind = iota
	Resource
	DataSource
	Provider
	ProviderMeta
	Identity
	Ephemeral
	Action
	List
	StateStore
)

// A feature is something that only some kinds of schema can use.
type feature uint16

const (
	computed  feature = 1 << iota
	writeOnly         // WriteOnly
	planning          // PlanModifiers and Default
	keeping           // Unordered, NullIsEmpty and ServerKeys, which compare a result with what is held
	comparing         // Semantic, which elsewhere can only validate
	versions          // Version
)

var kinds = [...]struct {
	name     string
	features feature
	// strict is set where Terraform itself refuses contradictory flags and names.
	strict bool
}{
	AnyKind:      {"any", ^feature(0), false},
	Resource:     {"a resource", ^feature(0), true},
	DataSource:   {"a data source", computed | keeping | comparing, true},
	Provider:     {"a provider", 0, false},
	ProviderMeta: {"a provider_meta", 0, false},
	Identity:     {"an identity", comparing | versions, true},
	Ephemeral:    {"an ephemeral resource", computed, true},
	Action:       {"an action", writeOnly, false},
	List:         {"a list resource", 0, false},
	StateStore:   {"a state store", versions, false},
}

// String names the kind, with its article.
func (k Kind) String() string { return kinds[k].name }

// Plans reports whether defaults and plan modifiers run in this kind of schema.
func (k Kind) Plans() bool { return !k.lacks(planning) }

// Compares reports whether values in this kind of schema are compared with earlier ones.
func (k Kind) Compares() bool { return !k.lacks(comparing) }

func (k Kind) lacks(f feature) bool { return kinds[k].features&f == 0 }

// reserves reports whether Terraform keeps a root name for itself.
func (k Kind) reserves(name string) bool {
	switch name {
	case "alias", "version":
		return k == Provider
	case "connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner":
		return k != AnyKind && k != Provider && k != ProviderMeta
	}
	return false
}
