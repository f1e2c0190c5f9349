// Package bench holds the workloads that compare isoform with terraform-plugin-framework, the
// peer. It is written on the peer's import paths, so the same source builds on either, and each
// workload checks its result against data that neither has touched.
//
// Command compare builds it both ways and prints the tables.
package bench

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/e2e/bench/native"
)

// Workload is one operation on a resource of some shape and size.
type Workload struct {
	Shape, Operation string
	Size             int
	// Smallest is set if the shape comes in no smaller size.
	Smallest bool
	// Native is set if the workload uses what the peer lacks, and so runs on isoform in any build.
	Native bool

	shape   *shape
	prepare func(*fixture) operation
}

// String returns the name, such as set/100/cycle.
func (w Workload) String() string { return fmt.Sprintf("%s/%d/%s", w.Shape, w.Size, w.Operation) }

// Workloads returns them all.
func Workloads() (out []Workload) {
	for _, sh := range shapes {
		for _, name := range slices.Sorted(maps.Keys(sh.operations)) {
			for i, size := range sh.sizes {
				out = append(out, Workload{sh.name, name, size, i == 0, sh.native != nil, sh, sh.operations[name]})
			}
		}
	}
	return out
}

// A shape is a resource with its test data. It has a schema and a model, or is native.
type shape struct {
	name       string
	sizes      []int
	operations operations
	data       func(n int, s stage) object
	schema     func() schema.Schema
	model      func() model
	native     func(typeName string) tfprotov6.ProviderServer
}

// operations prepare their inputs, untimed, and return what is to be timed.
type operations map[string]func(*fixture) operation

var (
	lifecycle = operations{"cycle": (*fixture).cycle, "change": (*fixture).change, "apply": (*fixture).update}
	access    = lifecycle.and(operations{"get": (*fixture).get, "set": (*fixture).set})
	creation  = lifecycle.and(operations{"create": (*fixture).create})
	choice    = operations{"validate": (*fixture).choose}
	refusal   = operations{"validate": (*fixture).refuse}
	startUp   = operations{"schema": (*fixture).coldSchema, "first": (*fixture).coldValidate}
)

func (o operations) and(more operations) operations {
	maps.Copy(more, o)
	return more
}

var scale = []int{10, 100, 1000, 10000}

var plainSet = &shape{"set", scale, access, setData, setSchema, newModel[setModel], nil}

var shapes = []*shape{
	{"flat", []int{50}, access, flatData, flatSchema, newModel[flatModel], nil},
	{"list", scale, access, listData, listSchema, newModel[listModel], nil},
	{"listvalue", scale, lifecycle, listData, listSchema, newModel[listValueModel], nil},
	plainSet,
	{"setblock", scale, lifecycle, setData, setBlockSchema, newModel[setModel], nil},
	{"map", scale, access, mapData, mapSchema, newModel[mapModel], nil},
	{"strset", scale, access, stringSetData, stringSetSchema, newModel[stringSetModel], nil},
	{"deep", scale[:3], access, deepData, deepSchema, newModel[deepModel], nil},
	{"wide", scale[:3], startUp, flatData, flatSchema, newModel[flatModel], nil},

	{"tenths", scale, lifecycle, tenthsData, tenthsSchema, newModel[itemsModel[tenth]], nil},
	{"thirds", scale, lifecycle, thirdsData, thirdsSchema, newModel[itemsModel[third]], nil},
	{"bigints", scale, lifecycle, bigIntsData, bigIntsSchema, newModel[bigIntsModel], nil},

	{"defaults", scale, lifecycle, defaultsData, defaultsSchema, newModel[itemsModel[listener]], nil},
	{"nested", scale[1:], creation, nestedData, nestedSchema, newModel[itemsModel[group[group[member]]]], nil},
	{"churn", scale, creation, churnData, churnSchema, newModel[itemsModel[member]], nil},
	{"replace", scale, operations{"change": (*fixture).replace}, churnData, replaceSchema, newModel[itemsModel[member]], nil},

	respelled[anyCase]("recased", scale, "Host-%05d.Example.COM"),
	respelled[anyKeyOrder]("reordered", scale, `{"port":%d,"action":"allow"}`),
	respelled[anyBase]("opaque", scale[:3], "0x%x"),
	{name: "ruled", sizes: scale, operations: lifecycle, data: spelledData("2001:0DB8:0:0:0:0:0:%04X"), native: native.Ruled},
	{name: "typed", sizes: scale, operations: lifecycle, data: typedData, native: native.Typed},

	{"invalid", scale, refusal, invalidData, invalidSchema, nil, nil},
	{"oneof", []int{native.Siblings}, choice, oneOfData, oneOfSchema, nil, nil},
	{name: "stockoneof", sizes: []int{native.Siblings}, operations: choice, data: oneOfData, native: native.OneOf},
}
