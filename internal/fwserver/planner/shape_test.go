package planner_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

// shape is a random attribute or block. Its name starts with its kind, which is
// how the API knows what it may respell.
type shape struct {
	name, kind, mode string
	block, keyed     bool
	// distinct says that no two elements of a set can be satisfied by one state.
	distinct bool
	fields   []*shape
}

var (
	leafKinds   = []string{"text", "fold", "custom", "number", "float", "folds"}
	nestedKinds = []string{"one", "list", "bag", "set", "set", "map"}
	leafModes   = []string{"required", "optional", "default", "either", "computed", "stable"}
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomFields(r *rand.Rand, depth int, blocks bool) []*shape {
	fields := []*shape{{kind: pick(r, leafKinds[:3]), mode: "required"}}
	for range 1 + r.IntN(3) {
		f := &shape{kind: pick(r, leafKinds), mode: pick(r, leafModes)}
		if depth > 0 && r.IntN(2) == 0 {
			f = &shape{kind: pick(r, nestedKinds), mode: pick(r, []string{"required", "optional", "either"})}
			f.block = blocks && f.kind != "map" && r.IntN(2) == 0
			f.keyed = f.kind != "one" && f.kind != "map" && r.IntN(3) == 0
			f.distinct = r.IntN(3) > 0
			f.fields = randomFields(r, depth-1, f.block)
		}
		if f.block {
			f.mode = "optional"
		}
		if f.block && f.kind == "one" { // its required attribute makes it so
			f.mode = "required"
		}
		if f.kind == "folds" && f.mode == "default" {
			f.mode = "optional"
		}
		fields = append(fields, f)
	}
	for i, f := range fields {
		f.name = fmt.Sprint(f.kind, "_", i)
	}
	return fields
}

func (s *shape) String() string {
	return fmt.Sprintf("%s(%s%s%s)%v", s.name, s.mode, map[bool]string{true: " block"}[s.block], map[bool]string{true: " keyed"}[s.keyed], s.fields)
}

func (s *shape) in(modes ...string) bool { return slices.Contains(modes, s.mode) }

func only[T any](condition bool, v T) (none T) {
	if condition {
		return v
	}
	return none
}

func members(fields []*shape) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, f := range fields {
		if f.block {
			blocks[f.name] = f.asBlock()
		} else {
			attributes[f.name] = f.asAttribute()
		}
	}
	return attributes, blocks
}

func (s *shape) key() []string {
	if !s.keyed {
		return nil
	}
	return []string{s.fields[0].name}
}

func (s *shape) asBlock() schema.Block {
	attributes, blocks := members(s.fields)
	object := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks, Key: s.key()}
	switch s.kind {
	case "one":
		return schema.SingleNestedBlock{Attributes: attributes, Blocks: blocks}
	case "set":
		return schema.SetNestedBlock{NestedObject: object}
	}
	return schema.ListNestedBlock{NestedObject: object, Unordered: s.kind == "bag"}
}

func (s *shape) asAttribute() schema.Attribute {
	req, opt, comp := s.in("required"), s.in("optional", "default", "either"), !s.in("required", "optional")
	keep, byDefault := planmodifier.UseStateForUnknown(), s.in("default")
	attributes, _ := members(s.fields)
	object := schema.NestedAttributeObject{Attributes: attributes, Key: s.key()}
	switch s.kind {
	case "number":
		return schema.NumberAttribute{Required: req, Optional: opt, Computed: comp, Default: only(byDefault, defaults.StaticBigFloat(big.NewFloat(0.1)))}
	case "float":
		return schema.Float64Attribute{Required: req, Optional: opt, Computed: comp, Default: only(byDefault, defaults.StaticFloat64(0.1))}
	case "folds":
		return schema.SetAttribute{Required: req, Optional: opt, Computed: comp, ElementType: types.StringType, Semantic: semantic.IgnoreCase{}}
	case "one":
		return schema.SingleNestedAttribute{Required: req, Optional: opt, Computed: comp, Attributes: attributes}
	case "list", "bag":
		return schema.ListNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: object, Unordered: s.kind == "bag"}
	case "set":
		return schema.SetNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: object}
	case "map":
		return schema.MapNestedAttribute{Required: req, Optional: opt, Computed: comp, NestedObject: object}
	}
	return schema.StringAttribute{
		Required: req, Optional: opt, Computed: comp, Default: only(byDefault, defaults.StaticString("a")),
		PlanModifiers: only(s.in("stable"), []planmodifier.String{keep}),
		Semantic:      only[semantic.Rule](s.kind == "fold", semantic.IgnoreCase{}),
		CustomType:    only(s.kind == "custom", plancases.Loose(strings.ToLower)),
	}
}
