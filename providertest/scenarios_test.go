package providertest_test

import (
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/kitcases"
)

func TestVerdictsAreTerraforms(t *testing.T) {
	for _, scenario := range kitcases.All() {
		t.Run(scenario.Name, func(t *testing.T) {
			kit := kitcases.NewKit(scenario.State)
			for i, step := range scenario.Filled() {
				if got := kit.Run(step); got != step.Want {
					t.Fatalf("step %d: got %q, want %q\n%v", i+1, got, step.Want, kit.Errors())
				}
			}
		})
	}
}
