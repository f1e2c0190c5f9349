package wire_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

var rule = map[string]schema.Attribute{
	"port":  schema.NumberAttribute{Optional: true},
	"cidrs": schema.ListAttribute{Optional: true, ElementType: types.StringType},
}

// server has an attribute of each shape.
var server = compile.Schema(context.Background(), schema.Schema{
	Attributes: map[string]schema.Attribute{
		"name":    schema.StringAttribute{Optional: true},
		"on":      schema.BoolAttribute{Optional: true},
		"size":    schema.NumberAttribute{Optional: true},
		"any":     schema.DynamicAttribute{Optional: true},
		"zones":   schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"ports":   schema.SetAttribute{Optional: true, ElementType: types.NumberType},
		"tags":    schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"groups":  schema.MapAttribute{Optional: true, ElementType: types.ListType{ElemType: types.StringType}},
		"secrets": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.NumberType},
	},
	Blocks: map[string]schema.Block{
		"main":  schema.SingleNestedBlock{Attributes: rule},
		"rule":  schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule}},
		"allow": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule}},
	},
})

var dynamic = node(tfvalue.DynamicType)

func node(t tftypes.Type) *tree.Node { return tree.Finish(tree.OfRaw(t)) }

func field(name string) *tree.Node { return server.Entry(name) }

func fromMsgPack(n *tree.Node, data string) (tftypes.Value, error) {
	return wire.Decode(n, &tfprotov6.DynamicValue{MsgPack: []byte(data)})
}

func fromJSON(n *tree.Node, data string) (tftypes.Value, error) {
	return wire.Decode(n, &tfprotov6.DynamicValue{JSON: []byte(data)})
}

// fromLines reads a flatmap that is written as key=value, with spaces between.
func fromLines(n *tree.Node, text string) (tftypes.Value, error) {
	state := map[string]string{}
	for line := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(line, "=")
		state[key] = value
	}
	return wire.DecodeStored(n, &tfprotov6.RawState{Flatmap: state})
}

// stored reads JSON state with the codec of tftypes.
func stored(t *testing.T, state string) tftypes.Value {
	t.Helper()
	v, err := tfprotov6.RawState{JSON: []byte(state)}.Unmarshal(server.Raw)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func encoded(t *testing.T, n *tree.Node, v tftypes.Value) *tfprotov6.DynamicValue {
	t.Helper()
	out, faults := wire.Encode(n, v, wire.Passing)
	if faults != nil {
		t.Fatalf("%s: %v", v, faults)
	}
	return out
}

// typed is the start of a dynamic value in msgpack.
func typed(typeJSON string) string {
	n := len(typeJSON)
	return "\x92\xc6" + string([]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)}) + typeJSON
}

func nested(open, core, end string, depth int) string {
	return strings.Repeat(open, depth) + core + strings.Repeat(end, depth)
}
