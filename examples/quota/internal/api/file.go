package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// data is the content of the file.
type data struct {
	LastID int     `json:"last_id"`
	Limits []Limit `json:"limits"`
}

func (c *Client) load() (d data, err error) {
	text, err := os.ReadFile(c.file)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	if err != nil {
		return d, err
	}
	if err := json.Unmarshal(text, &d); err != nil {
		return d, fmt.Errorf("%s does not hold quota data in JSON (%w); repair it, or name another file", c.file, err)
	}
	return d, nil
}

func (c *Client) find(match func(Limit) bool) (Limit, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, err := c.load()
	if err != nil {
		return Limit{}, err
	}
	if i := slices.IndexFunc(d.Limits, match); i >= 0 {
		return d.Limits[i], nil
	}
	return Limit{}, ErrNotFound
}

// change saves what edit makes of the data, unless edit fails.
func (c *Client) change(edit func(*data) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, err := c.load()
	if err != nil {
		return err
	}
	if err := edit(&d); err != nil {
		return err
	}
	text, err := json.MarshalIndent(d, "", "  ")
	if err != nil {
		return err
	}
	// A write that is cut short must not lose the old data.
	if err := os.WriteFile(c.file+".new", append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(c.file+".new", c.file)
}
