package fwschema

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Object is the members of a schema or of a nested object.
type Object struct {
	Attributes map[string]Attribute
	Blocks     map[string]Block
}

// Type builds the object type of the members. It leaves out nil ones, which
// the start-up check reports.
func (o Object) Type() basetypes.ObjectType {
	members := make(map[string]attr.Type, len(o.Attributes)+len(o.Blocks))
	for name, b := range o.Blocks {
		if b != nil {
			members[name] = b.Type()
		}
	}
	for name, a := range o.Attributes {
		if a != nil {
			members[name] = a.GetType()
		}
	}
	return basetypes.ObjectType{AttrTypes: members}
}

// Member returns the attribute or block that step names.
func (o Object) Member(step tftypes.AttributePathStep) (tftypes.AttributePathStepper, error) {
	name, ok := step.(tftypes.AttributeName)
	if !ok {
		return nil, fmt.Errorf("an object is entered by attribute name, not by %s", describeStep(step))
	}
	if a := o.Attributes[string(name)]; a != nil {
		return a, nil
	}
	if b := o.Blocks[string(name)]; b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("there is no attribute or block named %q", string(name))
}

// TypeAt returns the type that steps lead to, and builds no other.
// Everything below a dynamic type has that type.
func (o Object) TypeAt(steps []tftypes.AttributePathStep) (attr.Type, error) {
	if len(steps) == 0 {
		return o.Type(), nil
	}
	node, err := o.descend(steps)
	switch node := node.(type) {
	case Attribute:
		return node.GetType(), nil
	case Block:
		return node.Type(), nil
	case interface {
		Type() basetypes.ObjectTypable
	}:
		return node.Type(), nil
	case attr.Type:
		return node, nil
	case nil:
		return nil, err
	}
	return nil, fmt.Errorf("the path leads to a %T, which is neither a type nor a part of a schema", node)
}

// AttributeAt returns the attribute that steps lead to.
func (o Object) AttributeAt(steps []tftypes.AttributePathStep) (Attribute, error) {
	if len(steps) == 0 {
		return nil, errors.New("the empty path is the whole schema, not an attribute")
	}
	node, err := o.descend(steps)
	switch node := node.(type) {
	case Attribute:
		return node, nil
	case Block:
		return nil, errors.New("the path leads to a block, not to an attribute")
	case nil:
		return nil, err
	}
	return nil, errors.New("the path leads to a part of a value, which has a type but no attribute of its own")
}

// descend follows at least one step.
func (o Object) descend(steps []tftypes.AttributePathStep) (tftypes.AttributePathStepper, error) {
	node, err := o.Member(steps[0])
	if err != nil {
		return nil, err
	}
	for _, step := range steps[1:] {
		if dynamic, ok := dynamicType(node); ok {
			return dynamic, nil
		}
		child, err := node.ApplyTerraform5AttributePathStep(step)
		if err != nil {
			return nil, err
		}
		var ok bool
		if node, ok = child.(tftypes.AttributePathStepper); !ok {
			return nil, fmt.Errorf("no type is declared for what %s leads to", describeStep(step))
		}
	}
	return node, nil
}

func dynamicType(node tftypes.AttributePathStepper) (basetypes.DynamicTypable, bool) {
	switch a := node.(type) {
	case NestedAttribute: // never dynamic, and its type is costly to build
		return nil, false
	case Attribute:
		node = a.GetType()
	}
	dynamic, ok := node.(basetypes.DynamicTypable)
	return dynamic, ok
}

// Element returns object if step is an S, the step that enters its collection.
func Element[S tftypes.AttributePathStep](object tftypes.AttributePathStepper, step tftypes.AttributePathStep) (tftypes.AttributePathStepper, error) {
	if want, ok := step.(S); !ok {
		return nil, fmt.Errorf("this collection is entered by %s, not by %s", describeStep(want), describeStep(step))
	}
	return object, nil
}

// Steps translates p for a lookup. Set elements are left blank, because all
// elements of a set have one type.
func Steps(p path.Path) []tftypes.AttributePathStep {
	from := p.Steps()
	steps := make([]tftypes.AttributePathStep, len(from))
	for i, step := range from {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			steps[i] = tftypes.AttributeName(step)
		case path.PathStepElementKeyInt:
			steps[i] = tftypes.ElementKeyInt(step)
		case path.PathStepElementKeyString:
			steps[i] = tftypes.ElementKeyString(step)
		default:
			steps[i] = tftypes.ElementKeyValue{}
		}
	}
	return steps
}

func describeStep(step tftypes.AttributePathStep) string {
	switch step.(type) {
	case tftypes.AttributeName:
		return "attribute name"
	case tftypes.ElementKeyInt:
		return "list index"
	case tftypes.ElementKeyString:
		return "map key"
	case tftypes.ElementKeyValue:
		return "set value"
	}
	return "a nil step"
}
