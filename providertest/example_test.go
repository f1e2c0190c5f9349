package providertest_test

import (
	"fmt"
	"log"

	"github.com/isoform-tf/isoform/internal/testonly/notesprovider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

// program stands in for the *testing.T that a test would pass.
type program struct{}

func (program) Helper()                           {}
func (program) Cleanup(func())                    {}
func (program) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func Example() {
	w := providertest.New(program{}, providerserver.NewProtocol6(notesprovider.New()))
	defer w.Destroy()

	w.Apply(`
		resource "notes_note" "a" {
		  title = "shopping"
		  text  = "milk"
		}`)
	fmt.Println(w.Resource("notes_note.a"))

	plan := w.Plan(`
		resource "notes_note" "a" {
		  title = "shopping"
		  text  = "milk, eggs"
		}`)
	fmt.Println(plan.Action("notes_note.a") == providertest.Update)
	fmt.Println(plan)
	// Output:
	// { id = "shopping", revision = 1, text = "milk", title = "shopping" }
	// true
	// notes_note.a: update
	//   ~ revision = 1 -> (known after apply)
	//   ~ text = "milk" -> "milk, eggs"
}
