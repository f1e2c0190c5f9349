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
	"github.com/isoform-tf/isoform/semantic"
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
	seen := map[string]bool{} // Where the schema grows, each size is a shape of the same name.
	for _, sh := range shapes {
		for _, name := range slices.Sorted(maps.Keys(sh.operations)) {
			for i, size := range sh.sizes {
				out = append(out, Workload{sh.name, name, size, i == 0 && !seen[sh.name], sh.native != nil, sh, sh.operations[name]})
			}
		}
		seen[sh.name] = true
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
	// semanticPlanning opts the provider in, where the framework has that switch.
	semanticPlanning bool
}

// portable returns a shape that runs on both frameworks.
func portable(name string, sizes []int, ops operations, data func(int, stage) object, declare func() schema.Schema, newModel func() model) *shape {
	return &shape{name: name, sizes: sizes, operations: ops, data: data, schema: declare, model: newModel}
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

var plainSet = portable("set", scale, access, setData, setSchema, newModel[setModel])

var shapes = slices.Concat([]*shape{
	portable("flat", []int{50}, access, flatData, flatSchema, newModel[flatModel]),
	portable("list", scale, access, listData, listSchema, newModel[listModel]),
	portable("listvalue", scale, lifecycle, listData, listSchema, newModel[listValueModel]),
	plainSet,
	portable("setblock", scale, lifecycle, setData, setBlockSchema, newModel[setModel]),
	portable("map", scale, access, mapData, mapSchema, newModel[mapModel]),
	portable("strset", scale, access, stringSetData, stringSetSchema, newModel[stringSetModel]),
	portable("deep", scale[:3], access, deepData, deepSchema, newModel[deepModel]),
	portable("wide", scale[:3], startUp, flatData, flatSchema, newModel[flatModel]),

	portable("tenths", scale, lifecycle, tenthsData, tenthsSchema, newModel[itemsModel[tenth]]),
	portable("thirds", scale, lifecycle, thirdsData, thirdsSchema, newModel[itemsModel[third]]),
	portable("bigints", scale, lifecycle, bigIntsData, bigIntsSchema, newModel[bigIntsModel]),

	portable("defaults", scale, lifecycle, defaultsData, defaultsSchema, newModel[itemsModel[listener]]),
	portable("nested", scale[1:], creation, nestedData, nestedSchema, newModel[itemsModel[group[group[member]]]]),
	portable("churn", scale, creation, churnData, churnSchema, newModel[itemsModel[member]]),
	portable("replace", scale, operations{"change": (*fixture).replace}, churnData, replaceSchema, newModel[itemsModel[member]]),

	respelled[anyCase]("recased", scale, "Host-%05d.Example.COM"),
	respelled[anyKeyOrder]("reordered", scale, `{"port":%d,"action":"allow"}`),
	respelled[anyBase]("opaque", scale[:3], "0x%x"),
	ruled[semantic.IPAddress]("ruled", scale),
	ruled[native.Unhashed]("unhashed", scale[:3]),
	{name: "typed", sizes: scale, operations: lifecycle, data: typedData, native: native.Typed},

	portable("invalid", scale, refusal, invalidData, invalidSchema, nil),
	portable("oneof", []int{native.Siblings}, choice, oneOfData, oneOfSchema, nil),
	{name: "stockoneof", sizes: []int{native.Siblings}, operations: choice, data: oneOfData, native: native.OneOf},

	tree(2), tree(8),
	asking(10), asking(1000),
},
	documents("docs", documentSchema, documentData),
	documents("docsets", documentSetsSchema, documentSetsData),
	documents("docunknowns", documentUnknownsSchema, documentUnknownsData),
	documents("dockeys", documentKeysSchema, documentKeysData),
)
