package trial

import (
	"fmt"
	"strings"
)

// Etag names the computed attribute that every schema has. It makes a false change visible.
const Etag = "etag"

// Kind is the type of a [Shape].
type Kind string

// The kinds. The API returns Folded and Lossy strings in upper case.
const (
	String  Kind = "string"
	Folded  Kind = "folded" // a string whose hook ignores case
	Lossy   Kind = "lossy"  // a string whose hook also accepts any part of it, and so would hide edits
	Int     Kind = "int"
	Float   Kind = "float"
	Dynamic Kind = "dynamic"
	Object  Kind = "object"
	List    Kind = "list"
	Set     Kind = "set"
	Map     Kind = "map"
)

// IsString reports whether k is a string, with or without a hook.
func (k Kind) IsString() bool { return k == String || k == Folded || k == Lossy }

// Mode says who sets a value. The element of a collection has none.
type Mode string

// The modes. A block is Optional, unless it is a single one that something inside it requires.
const (
	Required  Mode = "required"
	Optional  Mode = "optional"
	Either    Mode = "optional computed"
	Computed  Mode = "computed"
	WriteOnly Mode = "write-only"
)

// IsComputed reports whether the provider may set the value.
func (m Mode) IsComputed() bool { return m == Either || m == Computed }

// Replacement names the modifier by which a change replaces the resource, if there is one.
type Replacement string

// The stock modifiers that replace.
const (
	Always       Replacement = "RequiresReplace"
	IfConfigured Replacement = "RequiresReplaceIfConfigured"
)

// Shape is an attribute, a block, or the element of a collection.
type Shape struct {
	Name    string `json:",omitempty"`
	Kind    Kind
	Mode    Mode   `json:",omitempty"`
	Block   bool   `json:",omitempty"`
	Default *Value `json:",omitempty"`
	// UseState adds UseStateForUnknown, ahead of Replace.
	UseState bool        `json:",omitempty"`
	Replace  Replacement `json:",omitempty"`
	// NullIsEmpty says that the API returns null for empty, and empty for null.
	NullIsEmpty bool     `json:",omitempty"`
	Elem        *Shape   `json:",omitempty"` // of a List, Set or Map
	Fields      []*Shape `json:",omitempty"` // of an Object
}

// IsNested reports whether s is an object, or a collection of them.
func (s *Shape) IsNested() bool { return s.Kind == Object || s.Elem != nil && s.Elem.Kind == Object }

// Children returns the fields of an object, or the element of a collection.
func (s *Shape) Children() []*Shape {
	if s.Elem != nil {
		return []*Shape{s.Elem}
	}
	return s.Fields
}

// String describes s on one line, such as "optional set block of {a: required string RequiresReplace}".
func (s *Shape) String() string {
	words := []string{string(s.Mode), only(s.Kind != Object, string(s.Kind)), only(s.Block, "block")}
	if s.Default != nil {
		words = append(words, "default", s.Format(s.Default))
	}
	words = append(words, only(s.UseState, "UseStateForUnknown"), string(s.Replace), only(s.NullIsEmpty, "NullIsEmpty"))
	if s.Elem != nil {
		words = append(words, "of", s.Elem.String())
	}
	if s.Kind == Object {
		var fields []string
		for _, f := range s.Fields {
			fields = append(fields, fmt.Sprint(f.Name, ": ", f))
		}
		words = append(words, "{"+strings.Join(fields, ", ")+"}")
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func only[T any](condition bool, v T) (none T) {
	if condition {
		return v
	}
	return none
}
