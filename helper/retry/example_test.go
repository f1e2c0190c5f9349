package retry_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/isoform-tf/isoform/helper/retry"
)

func ExampleDo() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	attempts := 0
	err := retry.Do(ctx, func(context.Context) error {
		if attempts++; attempts < 2 {
			return retry.Retryable(errors.New("the role is not visible yet"))
		}
		return nil
	})
	fmt.Println(attempts, err)
	// Output: 2 <nil>
}

func ExampleWaiter() {
	type server struct{ Status, Address string }
	replies := []server{{Status: "booting"}, {Status: "running", Address: "192.0.2.7"}}

	s, err := retry.Waiter[server, string]{
		Pending: []string{"booting"},
		Target:  []string{"running"},
		Refresh: func(context.Context) (server, string, error) {
			s := replies[0]
			replies = replies[1:]
			return s, s.Status, nil
		},
	}.Wait(context.Background())
	fmt.Println(s.Address, err)
	// Output: 192.0.2.7 <nil>
}
