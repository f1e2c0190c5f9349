// Command gentfsdk writes the structs of package tfsdk. Users build and convert
// them, so each must be exactly {Raw, Schema} and cannot embed its methods.
package main

import (
	_ "embed"
	"log"

	"github.com/isoform-tf/isoform/internal/cmd/render"
)

//go:embed kinds.go.tmpl
var source string

var kinds = []struct {
	Name, Title, Doc string
	ReadOnly         bool
}{
	{"Config", "Configuration", "is what the user wrote. Until apply, any part of it may be unknown.", true},
	{"EphemeralResultData", "Ephemeral Result Data", "is what an ephemeral resource gives Terraform, which never stores it.", false},
	{"Plan", "Plan", "is the state that a change should lead to. Unknown stands for what only apply can tell.", false},
	{"Resource", "Data", "is an object that a list resource has found.", false},
	{"ResourceIdentity", "Resource Identity", "is what identifies a remote object for the whole of its life.", false},
	{"State", "State", "is Terraform's record of a resource or data source.", false},
}

func main() {
	if err := render.File("kinds_gen.go", source, kinds); err != nil {
		log.Fatal(err)
	}
}
