package tree_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

type attributes = map[string]schema.Attribute

// inherited has the Canonical of the rule that it embeds.
type inherited struct{ semantic.IgnoreCase }

func users(t *testing.T) *tree.Node {
	t.Helper()
	return compile.Schema(t.Context(), schema.Schema{Attributes: attributes{
		"host": schema.StringAttribute{Optional: true, Semantic: inherited{}},
		"users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"id":       schema.StringAttribute{Computed: true},
			"name":     schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}},
			"password": schema.StringAttribute{Optional: true, WriteOnly: true},
		}}},
	}})
}

func oneUser(root *tree.Node) tftypes.Value {
	list, text := root.Entry("users"), func(s any) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }
	user := tftypes.NewValue(list.Elem.Raw, map[string]tftypes.Value{"id": text(tftypes.UnknownValue), "name": text("a"), "password": text("hunter22")})
	return tftypes.NewValue(root.Raw, map[string]tftypes.Value{"host": text(nil), "users": tftypes.NewValue(list.Raw, []tftypes.Value{user})})
}

func TestTraits(t *testing.T) {
	root := users(t)
	list := root.Entry("users")
	for name, c := range map[string]struct {
		node    *tree.Node
		trait   tree.Trait
		is, has bool
	}{
		"its own":                    {list.Elem.Entry("id"), tree.Computed, true, true},
		"a child's":                  {list, tree.Computed, false, true},
		"a sibling's":                {root.Entry("host"), tree.Computed, false, false},
		"write-only is secret":       {list.Elem.Entry("password"), tree.Secret, true, true},
		"a rule is declared":         {list.Elem.Entry("name"), tree.Declared, true, true},
		"a stock rule can be hashed": {list, tree.Uncanonical, false, false},
		"an embedded one cannot":     {root.Entry("host"), tree.Uncanonical, true, true},
	} {
		if is, has := c.node.Is(c.trait), c.node.Has(c.trait); is != c.is || has != c.has {
			t.Errorf("%s: Is and Has are %t and %t, want %t and %t", name, is, has, c.is, c.has)
		}
	}
}

func TestWalkFormatAndNullify(t *testing.T) {
	root := users(t)
	v := oneUser(root)
	var visited []string
	root.Walk(v, func(n *tree.Node, _ tftypes.Value) bool {
		visited = append(visited, n.Name)
		return true
	})
	for _, c := range [][2]string{
		{fmt.Sprintf("%q", visited), `["" "host" "users" "" "id" "name" "password"]`},
		{root.Format(v), `{host = null, users = [{id = (known after apply), name = "a", password = (sensitive value)}]}`},
		{root.Format(root.NullifyWriteOnly(v)), `{host = null, users = [{id = (known after apply), name = "a", password = null}]}`},
		{tree.FormatType(root.Entry("users").Raw), `list(object(id = string, name = string, password = string))`},
	} {
		if got, want := c[0], c[1]; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// A large object drops its fields, and must be the same tree once they are back.
func TestLargeObjectsComeBackWhole(t *testing.T) {
	leaves := attributes{"name": schema.StringAttribute{Required: true}}
	for i := range 300 {
		leaves[fmt.Sprint("f", i)] = schema.StringAttribute{Computed: true}
	}
	inner := schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Key: []string{"name"}, Attributes: leaves}}
	root := compile.Schema(t.Context(), schema.Schema{Attributes: attributes{
		"outer": schema.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: attributes{"a": inner, "b": inner}},
	}})
	if !root.Has(tree.Computed) {
		t.Error("the root has lost the traits of its subtree")
	}

	next := 0
	var check func(n, parent *tree.Node)
	check = func(n, parent *tree.Node) {
		if n.ID != next || n.Parent != parent || parent != nil && !n.Is(tree.Secret) {
			t.Fatalf("%q has the ID %d, want %d, or has lost its parent or its secrecy", n.Name, n.ID, next)
		}
		next++
		if n.Kind == tfvalue.Set {
			check(n.Elem, n)
		}
		for _, f := range n.Fields() {
			check(f, n)
		}
		if n.End != next || n.Key != nil && !slices.Contains(n.Fields(), n.Key[0]) {
			t.Fatalf("%q ends at %d, want %d, or its key is none of its fields", n.Name, n.End, next)
		}
	}
	check(root, nil)
}
