package differential_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the generated requests")
	rounds = flag.Int("rounds", 40, "how many times each scenario runs")
)

// scenario sends a round of related requests.
type scenario struct {
	name      string
	protocols []int
	run       func(round)
}

// round is one run of a scenario, against a provider that has been configured for it.
type round struct {
	*pair
	g        generator
	deferral bool // whether core allows deferred answers
}

var both = []int{5, 6}

var scenarios = []scenario{
	{"discovery", both, discovery},
	{"item", both, lifecycle("broad_item")},
	{"account", both, lifecycle("broad_account")},
	{"nested", []int{6}, lifecycle("broad_nested")},
	{"import", both, imports},
	{"upgrade", both, upgrades},
	{"move", both, moves},
	{"data source", both, dataSource},
	{"ephemeral", both, ephemeralResource},
	{"functions", both, functions},
	{"list", both, listing},
	{"action", both, actions},
	{"state store", []int{6}, stateStore},
	{"unknown names", both, unknownNames},
}

func TestSeededRequestsGetTheSameAnswers(t *testing.T) {
	sent := map[string]int{}
	ran := 0
	for _, s := range scenarios {
		for _, protocol := range s.protocols {
			ran--
			t.Run(fmt.Sprintf("%s/protocol%d", s.name, protocol), func(t *testing.T) {
				ran++
				p := newPair(t, protocol)
				for i := 0; i < *rounds && !t.Failed(); i++ {
					p.judge = func(method string, differences []difference) {
						t.Errorf("round %d: %s differs:%v", i, method, differences)
					}
					s.run(p.round(rand.New(rand.NewPCG(*seed, uint64(i)))))
				}
				p.send("StopProvider", tfprotov6.StopProviderRequest{}, shape{})
				maps.Copy(sent, p.sent)
			})
		}
	}

	if ran < 0 || t.Failed() {
		return // Some scenarios were left out or cut short.
	}
	protocol := reflect.TypeFor[interface {
		tfprotov6.ProviderServer
		tfprotov6.ListResourceServer
		tfprotov6.ActionServer
		tfprotov6.StateStoreServer
	}]()
	for method := range protocol.Methods() {
		if sent[method.Name] == 0 {
			t.Errorf("no scenario calls %s", method.Name)
		}
	}
}

// round configures the provider. Now and then its configuration is unknown, so that it defers.
func (p *pair) round(random *rand.Rand) round {
	r := round{pair: p, g: generator{Rand: random}}
	r.deferral = r.g.oneIn(3)
	config, s := r.configFor(p.schemas.Provider)
	p.send("ValidateProviderConfig", tfprotov6.ValidateProviderConfigRequest{Config: config}, s)
	region := pick(r.g, cty.NullVal(cty.String), cty.StringVal("south"), cty.UnknownVal(cty.String))
	p.configure(region, r.deferral)
	return r
}

func (p *pair) configure(region cty.Value, deferral bool) {
	config := cty.ObjectVal(map[string]cty.Value{"region": region})
	p.send("ConfigureProvider", tfprotov6.ConfigureProviderRequest{
		TerraformVersion: "1.15.0", Config: wire(config, config.Type()),
		ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{DeferralAllowed: deferral},
	}, shape{})
}

// wild makes a configuration that may be invalid, and may hold unknown values.
func (r round) wild(root field) cty.Value {
	config := generator{r.g.Rand, r.g.oneIn(2)}.config(root)
	if r.g.oneIn(2) {
		return blur(config)
	}
	return config
}

func (r round) configFor(s *tfprotov6.Schema) (*tfprotov6.DynamicValue, shape) {
	root := rootOf(s)
	return wire(r.wild(root), root.typ), shape{value: root.typ}
}
