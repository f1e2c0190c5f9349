package config

import "slices"

// providerAlone returns the provider and what it needs. It has no moved blocks, as they name what it lacks.
func (c *Config) providerAlone() *Config {
	part := c.Only(ProviderID)
	part.Moves = nil
	return part
}

// Needing returns the configuration without the nodes that neither the provider nor those with the IDs need.
func (c *Config) Needing(ids ...string) *Config {
	part, needed := c.providerAlone(), c.Reach(ids...)
	for _, n := range c.Nodes {
		if id := n.Declared().ID; part.Node(id) == nil && slices.Contains(needed, id) {
			part.Nodes, part.byID[id] = append(part.Nodes, n), n
		}
	}
	return part
}

// Alone returns a configuration of the provider and one resource, which must refer to nothing else.
func (c *Config) Alone(r *Resource) *Config {
	part := c.providerAlone()
	part.Nodes, part.byID[r.ID] = append(part.Nodes, r), r
	return part
}
