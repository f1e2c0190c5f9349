// Replay reads calls from standard input, sends each to a provider, and prints the
// answers. Both are streams of JSON.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/isoform-tf/isoform/e2e/differential/rpc"
)

func main() {
	protocol := flag.Int("protocol", 6, "the protocol version")
	fault := flag.String("fault", "", "serve the witness, with this fault")
	flag.Parse()
	if err := replay(context.Background(), *protocol, *fault); err != nil {
		log.Fatal(err)
	}
}

func replay(ctx context.Context, protocol int, fault string) error {
	server, err := rpc.NewServer(protocol, fault)
	if err != nil {
		return err
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var call rpc.Call
		if err := in.Decode(&call); err != nil {
			return err
		}
		answer, err := server.Answer(ctx, call)
		if err != nil {
			return err
		}
		if err := out.Encode(answer); err != nil {
			return err
		}
	}
	return nil
}
