// Package api stands in for the client of a storage-quota service.
//
// It behaves as real services do: it keeps percentages as float64s and sizes in bytes,
// sorts addresses, and leaves empty lists out. Its data is in a JSON file.
package api

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Limit caps the size of a bucket.
type Limit struct {
	ID         string      `json:"id"`
	Bucket     string      `json:"bucket"`
	Bytes      int64       `json:"bytes"`
	Thresholds []Threshold `json:"thresholds,omitempty"`
	Notify     []string    `json:"notify,omitempty"`
	Revision   int64       `json:"revision"`
}

// Threshold says what happens when a bucket is so full.
type Threshold struct {
	Percent float64 `json:"percent"`
	Action  string  `json:"action"`
}

// ErrNotFound is returned for a limit that does not exist.
var ErrNotFound = errors.New("there is no such limit")

// Client is safe for concurrent use, but only one client at a time may write to a file.
type Client struct {
	file string
	mu   sync.Mutex
}

// New returns a client whose data is in file. The first change creates the file.
func New(file string) *Client { return &Client{file: file} }

// Create stores a limit for a bucket that has none, and returns it as stored.
func (c *Client) Create(l Limit) (Limit, error) {
	err := c.change(func(d *data) error {
		if i := slices.IndexFunc(d.Limits, func(other Limit) bool { return other.Bucket == l.Bucket }); i >= 0 {
			return fmt.Errorf("bucket %q already has the limit %s; import that, or choose another bucket", l.Bucket, d.Limits[i].ID)
		}
		if err := l.accept(); err != nil {
			return err
		}
		d.LastID++
		l.ID, l.Revision = fmt.Sprintf("limit-%d", d.LastID), 1
		d.Limits = append(d.Limits, l)
		return nil
	})
	return l, err
}

// Get returns the limit with an ID.
func (c *Client) Get(id string) (Limit, error) {
	return c.find(func(l Limit) bool { return l.ID == id })
}

// ForBucket returns the limit of a bucket.
func (c *Client) ForBucket(bucket string) (Limit, error) {
	return c.find(func(l Limit) bool { return l.Bucket == bucket })
}

// Update replaces the limit with l's ID, except for its bucket, and returns it as stored.
func (c *Client) Update(l Limit) (Limit, error) {
	err := c.change(func(d *data) error {
		i := slices.IndexFunc(d.Limits, func(old Limit) bool { return old.ID == l.ID })
		if i < 0 {
			return ErrNotFound
		}
		if err := l.accept(); err != nil {
			return err
		}
		l.Bucket, l.Revision = d.Limits[i].Bucket, d.Limits[i].Revision+1
		d.Limits[i] = l
		return nil
	})
	return l, err
}

// Delete removes the limit with an ID, if there is one.
func (c *Client) Delete(id string) error {
	return c.change(func(d *data) error {
		d.Limits = slices.DeleteFunc(d.Limits, func(l Limit) bool { return l.ID == id })
		return nil
	})
}

// accept checks l, and puts it in the form in which it is stored.
func (l *Limit) accept() error {
	for i, t := range l.Thresholds {
		if t.Action == "" {
			return fmt.Errorf("thresholds[%d] is empty; give it a percent, or remove it", i)
		}
	}
	if slices.Contains(l.Notify, "") {
		return errors.New("notify holds an empty address; remove it")
	}
	l.Notify = slices.Sorted(slices.Values(l.Notify))
	if len(l.Thresholds) == 0 {
		l.Thresholds = nil
	}
	return nil
}
