package bench

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
)

// ServerContext returns a context with the loggers and fields that tf6server
// gives each RPC, writing to the null device.
//
// Mode "unset" is what users get by default. It is not silent: without a level
// the loggers run at TRACE, and Terraform discards the lines after reading them.
// Mode "off" sets the variables that really disable logging.
func ServerContext(mode string) (context.Context, error) {
	for _, kv := range os.Environ() {
		if name, _, _ := strings.Cut(kv, "="); strings.HasPrefix(name, "TF_LOG") {
			if err := os.Unsetenv(name); err != nil {
				return nil, err
			}
		}
	}
	switch mode {
	case "unset":
	case "off":
		for _, name := range []string{"SDK", "SDK_PROTO", "SDK_FRAMEWORK", "PROVIDER_BENCH"} {
			if err := os.Setenv("TF_LOG_"+name, "off"); err != nil {
				return nil, err
			}
		}
	default:
		return nil, fmt.Errorf("there is no logging mode %q: use unset or off", mode)
	}

	// Loggers capture os.Stderr when they are created.
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	defer func(f *os.File) { os.Stderr = f }(os.Stderr)
	os.Stderr = null

	ctx := tfsdklog.NewRootSDKLogger(context.Background(), tfsdklog.WithLevelFromEnv("TF_LOG_SDK"))
	ctx = tfsdklog.NewSubsystem(ctx, "proto", tfsdklog.WithLevelFromEnv("TF_LOG_SDK_PROTO"))
	ctx = tfsdklog.NewRootProviderLogger(ctx, tfsdklog.WithLogName("bench"), tflog.WithLevelFromEnv("TF_LOG_PROVIDER", "bench"))
	for _, f := range [][2]string{
		{"tf_req_id", "00000000-0000-4000-8000-000000000000"},
		{"tf_provider_addr", "example.com/test/bench"},
		{"tf_rpc", "PlanResourceChange"},
		{"tf_resource_type", typeName},
	} {
		ctx = tfsdklog.SetField(ctx, f[0], f[1])
		ctx = tfsdklog.SubsystemSetField(ctx, "proto", f[0], f[1])
		ctx = tflog.SetField(ctx, f[0], f[1])
	}
	return ctx, nil
}
