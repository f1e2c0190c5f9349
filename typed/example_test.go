package typed_test

import (
	"context"
	"fmt"
	"log"
	"sync"

	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/typed"
	"github.com/isoform-tf/isoform/types"
)

// Note is the model of a resource. A sync.Map stands in for the client of an API.
type Note struct {
	Title  string      `tfsdk:"title" schema:"required,replace,identity"`
	Text   string      `tfsdk:"text" schema:"required"`
	Length types.Int64 `tfsdk:"length" schema:"computed"`
}

func (m *Note) Create(_ context.Context, notes *sync.Map) error {
	if _, taken := notes.LoadOrStore(m.Title, m.Text); taken {
		return fmt.Errorf("the title %q is taken", m.Title)
	}
	return nil // Length is still unknown, so Read runs.
}

func (m *Note) Read(_ context.Context, notes *sync.Map) error {
	text, ok := notes.Load(m.Title)
	if !ok {
		return typed.ErrNotFound
	}
	m.Text = fmt.Sprint(text)
	m.Length = types.Int64Value(int64(len(m.Text)))
	return nil
}

func (m *Note) Update(_ context.Context, notes *sync.Map, _ *Note) error {
	notes.Store(m.Title, m.Text)
	return nil
}

func (m *Note) Delete(_ context.Context, notes *sync.Map) error {
	notes.Delete(m.Title)
	return nil
}

// program lets the test kit run outside a test.
type program struct{}

func (program) Helper()                           {}
func (program) Cleanup(func())                    {}
func (program) Fatalf(format string, args ...any) { log.Panicf(format, args...) }

func Example() {
	var notes sync.Map
	connect := func(context.Context, struct{}) (*sync.Map, error) { return &notes, nil }
	p := typed.Provider("memo", connect, typed.Resource[*Note]("note"), typed.DataSource[*Note]("note"))

	w := providertest.New(program{}, providerserver.NewProtocol6(p))
	w.Apply(`
		resource "memo_note" "a" {
		  title = "shopping"
		  text  = "milk"
		}
		data "memo_note" "a" { title = memo_note.a.title }`)
	fmt.Println(w.Resource("data.memo_note.a").Attr("length"))
	fmt.Println(w.Import("memo_note.a", providertest.Import{ID: "shopping"}).Attr("text"))
	// Output:
	// 4
	// "milk"
}

func ExampleRename() {
	state := map[string]any{"heading": "shopping", "text": "milk"}
	err := typed.Rename("heading", "title")(state)
	fmt.Println(state, err)
	// Output: map[text:milk title:shopping] <nil>
}
