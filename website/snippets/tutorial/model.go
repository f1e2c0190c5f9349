package main

import (
	"os"

	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

// document is a string in which layout and the order of keys mean nothing.
type document = types.Semantic[semantic.JSON]

type model struct {
	Path    types.String `tfsdk:"path" schema:"required,replace"`
	Content document     `tfsdk:"content" schema:"required"`
	Bytes   types.Int64  `tfsdk:"bytes" schema:"computed"`
}

func (m *model) write() error {
	data := []byte(m.Content.ValueString())
	m.Bytes = types.Int64Value(int64(len(data)))
	return os.WriteFile(m.Path.ValueString(), data, 0o600)
}

func (m *model) read() error {
	data, err := os.ReadFile(m.Path.ValueString())
	m.Content = types.Known[document](string(data))
	m.Bytes = types.Int64Value(int64(len(data)))
	return err
}
