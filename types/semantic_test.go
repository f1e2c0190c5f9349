package types_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/semantic/yaml"
)

// Terraform turns the ohm sign into an omega in the result, but not within the configured escape.
func TestAnEscapeEqualsTheCharacterThatTheAPIReturns(t *testing.T) {
	unescape := plancases.Through(strings.NewReplacer(`\u2126`, "\u2126").Replace)
	ohm, other := plancases.Block("x", `v = "\"\\u2126\""`), plancases.Block("x", `v = "\"\\u2127\""`)
	for _, rule := range []semantic.Rule{semantic.JSON{}, semantic.JSONSubset{}, yaml.Rule{}} {
		s := only(schema.StringAttribute{Required: true, Semantic: rule})
		w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{{Name: "x", Declared: s, API: unescape}}))
		w.Apply(ohm)
		if same, edited := w.Plan(ohm).Action("plans_x.a"), w.Plan(other).Action("plans_x.a"); same != providertest.NoOp || edited != providertest.Update {
			t.Errorf("%T plans %s, and %s for another character", rule, same, edited)
		}
	}
}
