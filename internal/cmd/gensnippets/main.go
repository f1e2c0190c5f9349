// Gensnippets writes tested code into the README and the manual, so that the pages can be read
// without building the site.
//
// A comment on the line before a fenced block names its source, from the root of the repository:
//
//	<!-- from FILE -->         the block becomes the whole file
//	<!-- from FILE:REGION -->  the block becomes a region of the file
//	<!-- quotes FILE -->       the block stays as it is, and must stand in the file
//
// A region lies between two comments, each on a line of its own, that read "--8<-- [start:REGION]"
// and "--8<-- [end:REGION]". A quotation may be a part of an example's output.
//
// A block of Go without a source is an error, since nothing would prove that it compiles.
package main

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

//go:generate go run . ../../..

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gensnippets ROOT")
	}
	root := os.Args[1]
	pages, err := stalePages(os.DirFS(root))
	for name, text := range pages {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// stalePages returns the new text of each page that has changed, and the faults of the others.
func stalePages(repository fs.FS) (map[string]string, error) {
	manual, err := fs.Glob(repository, "website/docs/*.md")
	stale := map[string]string{}
	for _, name := range append(manual, "README.md") {
		before, fault := read(repository, name)
		if fault == nil {
			var after string
			if after, fault = fill(repository, name, before); fault == nil && after != before {
				stale[name] = after
			}
		}
		err = errors.Join(err, fault)
	}
	return stale, err
}
