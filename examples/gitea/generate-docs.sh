#!/usr/bin/env bash
# Writes the Registry's pages into docs/, and checks them. Needs terraform on PATH.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Given the schema, tfplugindocs neither downloads Terraform nor asks a registry. It looks for the
# provider in the namespace hashicorp.
go build -o "$work/terraform-provider-gitea"
cat >"$work/cli.tfrc" <<END
provider_installation {
  dev_overrides { "hashicorp/gitea" = "$work" }
  filesystem_mirror { path = "$work" }
}
END
echo 'provider "gitea" {}' >"$work/main.tf"
CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=$work/cli.tfrc terraform -chdir="$work" providers schema -json >"$work/schema.json"

for command in generate validate; do
	go run github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs@v0.25.0 "$command" \
		--provider-name gitea --providers-schema "$work/schema.json"
done
