package planner_test

import (
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

func TestCases(t *testing.T) {
	for _, c := range plancases.All() {
		t.Run(c.Name, func(t *testing.T) {
			plancases.Run(t, []plancases.Case{c}, func(p plancases.Provider) func(string) {
				w := providertest.New(t, providerserver.NewProtocol6(p))
				return func(config string) {
					config, imports := plancases.CutImports(config)
					for address, id := range imports {
						w.Import(address, providertest.Import{ID: id, Keep: true, Config: config})
					}
					w.Apply(config)
				}
			})
		})
	}
}
