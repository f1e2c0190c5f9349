// Command terraform-provider-bench serves the benchmark's set resource to a real CLI. As it
// exits it leaves its CPU time in a new file, provider-*.cpu, of the working folder.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/isoform-tf/isoform/e2e/bench"
)

func main() {
	err := providerserver.Serve(context.Background(), bench.Provider, providerserver.ServeOpts{Address: "example.com/test/bench"})
	if err == nil {
		err = os.WriteFile(fmt.Sprintf("provider-%d.cpu", os.Getpid()), []byte(bench.CPUTime().String()), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
}
