package notes_test

import (
	"testing"

	notes "github.com/isoform-tf/isoform/internal/testonly/notesprovider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

// --8<-- [start:explore]
const shopping = `
resource "notes_note" "a" {
  title = "shopping"
  text  = "milk"
}`

const chores = `
resource "notes_note" "a" {
  title = "chores"
  text  = "dishes"
}`

func TestExplore(t *testing.T) {
	providertest.Explore(t, providerserver.NewProtocol6(notes.New()), shopping, chores)
}

// --8<-- [end:explore]

func TestExplorer(t *testing.T) {
	server := providerserver.NewProtocol6(notes.New())
	// --8<-- [start:explorer]
	explorer := providertest.Explorer{
		Budget:   50,
		Skip:     []string{"notes_note.title"},
		ImportID: map[string]string{"notes_note": "${title}"},
	}
	explorer.Explore(t, server, shopping, chores)
	// --8<-- [end:explorer]
}
