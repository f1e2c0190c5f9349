package diag_test

import (
	"fmt"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

func ExampleDiagnostics() {
	var diags diag.Diagnostics
	diags.AddWarning("Old Region", "eu-1 closes in June. Move to eu-2.")
	diags.AddWarning("Old Region", "eu-1 closes in June. Move to eu-2.") // a repeat is dropped
	fmt.Println(len(diags), diags.HasError())

	diags.AddAttributeError(path.Root("port"), "Reserved Port", "Choose a port above 1023.")
	for _, d := range diags.Errors() {
		fmt.Printf("%s: %s. %s\n", d.Severity(), d.Summary(), d.Detail())
	}
	// Output:
	// 1 false
	// Error: Reserved Port. Choose a port above 1023.
}
