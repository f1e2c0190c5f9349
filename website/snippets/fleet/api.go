package fleet

import (
	"crypto/rand"
	"maps"
	"slices"
	"sync"
)

// api holds the memory of each server, by name, and the receipt of each reservation.
type api struct {
	mu       sync.Mutex
	memory   map[string]int64
	receipts sync.Map
}

func (a *api) put(name string, mib int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.memory[name] = mib
}

func (a *api) get(name string) (mib int64, found bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	mib, found = a.memory[name]
	return mib, found
}

func (a *api) remove(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.memory, name)
}

func (a *api) all() (found []server) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(a.memory)) {
		found = append(found, newServer(name, a.memory[name]))
	}
	return found
}

func (a *api) reserve() (receipt string) {
	receipt = rand.Text()
	a.receipts.Store(receipt, true)
	return receipt
}

func (a *api) cancel(receipt string) (found bool) {
	_, found = a.receipts.LoadAndDelete(receipt)
	return found
}
