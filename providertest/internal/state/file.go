package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

type file struct {
	Version int `json:"version"`
	Outputs map[string]struct {
		typedValue
		Sensitive bool `json:"sensitive"`
	} `json:"outputs"`
	Resources []struct {
		Module    string     `json:"module"`
		Mode      string     `json:"mode"`
		Type      string     `json:"type"`
		Name      string     `json:"name"`
		Provider  string     `json:"provider"`
		Instances []instance `json:"instances"`
	} `json:"resources"`
}

type instance struct {
	IndexKey            *ctyjson.SimpleJSONValue `json:"index_key"`
	Status              string                   `json:"status"`
	Deposed             string                   `json:"deposed"`
	Version             int64                    `json:"schema_version"`
	Attributes          json.RawMessage          `json:"attributes"`
	IdentityVersion     int64                    `json:"identity_schema_version"`
	Identity            json.RawMessage          `json:"identity"`
	Private             []byte                   `json:"private"`
	Dependencies        []string                 `json:"dependencies"`
	CreateBeforeDestroy bool                     `json:"create_before_destroy"`
	Sensitive           [][]step                 `json:"sensitive_attributes"`
}

type typedValue struct {
	Value json.RawMessage `json:"value"`
	Type  cty.Type        `json:"type"`
}

func (v typedValue) decode() (cty.Value, error) {
	if v.Type == cty.NilType {
		return cty.NilVal, errors.New("it has no type")
	}
	return ctyjson.Unmarshal(v.Value, v.Type)
}

// step is a step of a path: an attribute name, or a typed index.
type step struct {
	Value json.RawMessage `json:"value"`
}

// Parse reads a terraform.tfstate file.
func Parse(text string) (*State, error) {
	var f file
	if err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &f); err != nil {
		return nil, fmt.Errorf("it is not a state file: %w", err)
	}
	if f.Version != 4 {
		return nil, fmt.Errorf("its format version is %d, not 4. Pass a whole terraform.tfstate, as Terraform 0.12 and later write it", f.Version)
	}
	s := New()
	for name, output := range f.Outputs {
		value, err := output.decode()
		if err != nil {
			return nil, fmt.Errorf("output %s: %w", name, err)
		}
		if s.Outputs[name] = value; output.Sensitive {
			s.Outputs[name] = value.Mark(shape.Sensitive)
		}
	}
	for _, r := range f.Resources {
		block := addr.Resource{Data: r.Mode == "data", Type: r.Type, Name: r.Name}
		if r.Module != "" {
			return nil, fmt.Errorf("%s is in %s, and the kit does not run modules. Remove it", block, r.Module)
		}
		_, source, _ := strings.Cut(r.Provider, `"`) // as in provider["registry.terraform.io/acme/quota"]
		source, _, _ = strings.Cut(source, `"`)
		for _, in := range r.Instances {
			if err := s.add(block, source, in); err != nil {
				return nil, fmt.Errorf("%s: %w", block, err)
			}
		}
	}
	return s, nil
}

func (s *State) add(block addr.Resource, source string, in instance) error {
	address := addr.Instance{Resource: block}
	if in.IndexKey != nil {
		var ok bool
		if address.Key, ok = addr.KeyOf(in.IndexKey.Value); !ok {
			return errors.New("index_key must be a string or a whole number")
		}
	}
	if in.Deposed != "" {
		address = s.NextDeposed(address)
	}
	switch {
	case in.Attributes == nil:
		return errors.New(`it has no "attributes". The kit does not read "attributes_flat"`)
	case s.Has(address):
		return errors.New("an instance appears twice. Remove one")
	}
	object := Object{
		Version: in.Version, Attributes: in.Attributes, IdentityVersion: in.IdentityVersion, Identity: in.Identity,
		Private: in.Private, Tainted: in.Status == "tainted", Dependencies: in.Dependencies,
		CreateBeforeDestroy: in.CreateBeforeDestroy, Provider: source,
	}
	for _, steps := range in.Sensitive {
		path, err := decodePath(steps)
		if err != nil {
			return fmt.Errorf("sensitive_attributes: %w", err)
		}
		object.Sensitive = append(object.Sensitive, path)
	}
	s.Objects[address] = object
	return nil
}

func decodePath(steps []step) (cty.Path, error) {
	var path cty.Path
	for _, s := range steps {
		var name string
		if json.Unmarshal(s.Value, &name) == nil {
			path = path.GetAttr(name)
			continue
		}
		var index typedValue
		if err := json.Unmarshal(s.Value, &index); err != nil {
			return nil, err
		}
		key, err := index.decode()
		if err != nil {
			return nil, err
		}
		path = path.Index(key)
	}
	return path, nil
}
