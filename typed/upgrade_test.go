package typed_test

import (
	"errors"
	"testing"

	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/typed"
)

// Renamed had title for name at version 0, and one tag for tags until version 2.
type Renamed struct {
	inert
	Name  string   `tfsdk:"name" schema:"required,identity"`
	Count int64    `tfsdk:"total" schema:"required"`
	Tags  []string `tfsdk:"tags" schema:"optional"`
}

func (*Renamed) UpgradeState() []typed.Upgrade {
	return []typed.Upgrade{typed.Rename("title", "name"), nil, func(state map[string]any) error {
		switch state["tag"] {
		case "refuse":
			return errors.New("no such tag")
		case "slip":
			return typed.Rename("tag", "tgas")(state)
		}
		state["tags"] = []any{state["tag"]}
		return nil
	}}
}

func TestUpgradeState(t *testing.T) {
	config := thing("name = \"a\"\ntotal = 9007199254740993\ntags = [\"t\"]")
	for _, stored := range []providertest.Stored{
		{Attributes: `{"title": "a", "total": 9007199254740993, "tag": "t", "dropped": 1}`, Identity: `{"title": "a"}`},
		{Version: 2, Attributes: `{"name": "a", "total": 9007199254740993, "tag": "t"}`},
	} {
		w, _ := start(t, typed.Resource[*Renamed]("thing"))
		w.SetState("x_thing.a", stored)
		equal(t, w.Apply(config).Empty(), true)
		w.Resource("x_thing.a").Identity.Expect(`{ name = "a" }`)
	}
	for attributes, want := range map[string]string{
		`{"title": "a", "name": "b"}`: "title cannot be renamed to name",
		`{"tag": "refuse"}`:           "While upgrading x_thing: the state of version 0: no such tag",
		`{"tag": "slip"}`:             "an upgrade sets tgas, which the schema lacks",
		`{"total": ["a"]}`:            "does not fit the schema",
	} {
		w, _ := start(t, typed.Resource[*Renamed]("thing"))
		w.SetState("x_thing.a", providertest.Stored{Attributes: attributes})
		w.ExpectError(want).Plan(config)
		w.Forget("x_thing.a")
	}
}
