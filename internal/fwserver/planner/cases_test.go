package planner_test

import (
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

func TestCases(t *testing.T) {
	run(t, plancases.All(), func(p provider.Provider) provider.Provider { return p })
}

func TestCasesOfASwitchedProvider(t *testing.T) {
	run(t, plancases.Switched(), func(p provider.Provider) provider.Provider { return plancases.ThroughCompat{Provider: p} })
}

func run(t *testing.T, cases []plancases.Case, serve func(provider.Provider) provider.Provider) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			plancases.Run(t, []plancases.Case{c}, func(p plancases.Provider) func(string) {
				w := providertest.New(t, providerserver.NewProtocol6(serve(p)))
				return func(config string) { w.Apply(config) }
			})
		})
	}
}
