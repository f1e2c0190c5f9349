package providertest

// Listed is an object that a list block found.
type Listed struct {
	// Address is that of the block, such as list.quota_limit.all.
	Address string
	// DisplayName is what the provider calls the object.
	DisplayName string
	// Identity is its identity.
	Identity Value
	// Resource is the object of its attributes and blocks. It is null unless the block sets include_resource.
	Resource Value
}

// Query runs the list blocks in the text of a .tfquery.hcl file, as terraform query does, and
// returns what they found, in order. The text must hold its own provider block, if one is needed.
func (w *Workspace) Query(configuration string) []Listed {
	w.t.Helper()
	var all []Listed
	w.run("Query", func() bool {
		found, ok := w.engine.Query(configuration)
		for _, object := range found {
			name := object.DisplayName + " of " + object.Address
			all = append(all, Listed{
				Address: object.Address, DisplayName: object.DisplayName,
				Identity: Value{w.t, "the identity of " + name, object.Identity}, Resource: Value{w.t, name, object.Value},
			})
		}
		return ok
	})
	return all
}
