package safety_test

import (
	"errors"
	"testing"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

func TestNothingIsServedWithALibraryThatCopies(t *testing.T) {
	defer func(found error) { tfvalue.ErrIncompatible = found }(tfvalue.ErrIncompatible) //nolint:reassign // restores it
	tfvalue.ErrIncompatible = errors.New("it copies")                                    //nolint:reassign // no release of the library copies yet

	eachProtocol(t, func(t *testing.T, serve protocol) {
		c := serve(new(probe))
		for r := range c.rpcs() {
			got := c.call(t.Context(), r)
			got.expect(t, r.name, "ERROR: ", "Unsupported Release of terraform-plugin-go", "it copies")
			if state := field[*v6.DynamicValue](got.response, "NewState", "UpgradedState", "PlannedState", "TargetState"); state != nil {
				t.Errorf("%s returned a state", r.name)
			}
		}
	})
}
