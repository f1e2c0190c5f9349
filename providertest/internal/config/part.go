package config

import "slices"

// Needing returns the configuration without the nodes that neither the provider nor those with the IDs need.
func (c *Config) Needing(ids ...string) *Config {
	part, needed := c.Only(ProviderID), c.Reach(ids...)
	for _, n := range c.Nodes {
		if id := n.Declared().ID; part.Node(id) == nil && slices.Contains(needed, id) {
			part.Nodes, part.byID[id] = append(part.Nodes, n), n
		}
	}
	return part
}

// Alone returns a configuration of the provider and one resource, which must refer to nothing else.
func (c *Config) Alone(r *Resource) *Config {
	part := c.Only(ProviderID)
	part.Nodes, part.byID[r.ID] = append(part.Nodes, r), r
	return part
}
