// Replay reads trials from standard input, runs each, and prints the outcomes. Both are streams
// of JSON.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var t trial.Trial
		if err := in.Decode(&t); err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(t.Run()); err != nil {
			log.Fatal(err)
		}
	}
}
