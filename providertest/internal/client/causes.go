package client

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"
)

// Cause says why a plan changes an attribute.
type Cause struct {
	Path   string `json:"tf_attribute_path"`
	Reason string `json:"cause"`
}

// causeLog picks the causes out of a provider's debug log. Only a provider on this framework logs any.
type causeLog struct {
	mu     sync.Mutex // Each logger writes under a lock of its own.
	causes []Cause
}

type planCall = func(context.Context, *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error)

func (l *causeLog) listen(plan planCall) planCall {
	return func(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
		return plan(tfsdklogtest.RootLogger(ctx, l), req)
	}
}

// Write takes one entry of the log, in JSON.
func (l *causeLog) Write(entry []byte) (int, error) {
	var cause Cause
	if bytes.Contains(entry, []byte(`"Planned a change"`)) && json.Unmarshal(entry, &cause) == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.causes = append(l.causes, cause)
	}
	return len(entry), nil
}
