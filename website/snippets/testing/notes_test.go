package notes_test

import (
	"testing"

	notes "github.com/isoform-tf/isoform/internal/testonly/notesprovider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

// --8<-- [start:lifecycle]
const config = `
variable "text" { default = "milk" }

resource "notes_note" "a" {
  title = "shopping"
  text  = var.text
}`

func TestNote(t *testing.T) {
	w := providertest.New(t, providerserver.NewProtocol6(notes.New()))

	w.Apply(config)
	w.Resource("notes_note.a").Attr("text").Expect(`"milk"`)

	w.SetVariables(`text = "milk, eggs"`)
	if plan := w.Apply(config); plan.Action("notes_note.a") != providertest.Update {
		t.Errorf("want an update in place, got:\n%s", plan)
	}

	w.Import("notes_note.a", providertest.Import{})
}

// --8<-- [end:lifecycle]

func TestInspect(t *testing.T) {
	w := providertest.New(t, providerserver.NewProtocol6(notes.New()))
	w.Apply(config)

	// --8<-- [start:inspect]
	r := w.Resource("notes_note.a")

	var note notes.Note
	r.Get(&note)
	if note.Revision.ValueInt64() != 1 || string(r.Private("shard")) != "7" {
		t.Errorf("got %s, with private state %s", r, r.RawPrivate)
	}
	// --8<-- [end:inspect]

	// --8<-- [start:error]
	w.ExpectError("Title is taken").Apply(config + `
		resource "notes_note" "b" { title = "shopping" }`)
	// --8<-- [end:error]
}

func TestStoredState(t *testing.T) {
	w := providertest.New(t, providerserver.NewProtocol6(notes.New()))

	// --8<-- [start:stored]
	w.SetState("notes_note.a", providertest.Stored{
		Version:    0,
		Attributes: `{"id": "gone", "title": "shopping"}`,
	})
	if plan := w.Plan(config); plan.Action("notes_note.a") != providertest.Create {
		t.Errorf("a note that the API no longer has must be created again, got:\n%s", plan)
	}
	// --8<-- [end:stored]
}

// --8<-- [start:schemas]
func TestSchemas(t *testing.T) {
	for _, warning := range providertest.CheckSchemas(t, providerserver.NewProtocol6(notes.New())) {
		t.Error(warning)
	}
}

// --8<-- [end:schemas]
