#!/usr/bin/env bash
# Installs a mock release of this tree the way a user would, outside the checkout: from git tags
# and from a module proxy, natively and through the replace. Each build must give a quiet plan.
# Needs go, git and terraform on PATH.
set -euo pipefail

module=github.com/isoform-tf/isoform
peer=github.com/hashicorp/terraform-plugin-framework
version=v0.1.0

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The mock release must stay out of the user's module cache, which still serves the dependencies.
# -trimpath lets all the folders below share compiled packages.
dependencies="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)"
export GOMODCACHE=$work/modules GOFLAGS="${GOFLAGS:-} -modcacherw -trimpath" GONOSUMDB=$module GOWORK=off CGO_ENABLED=0
export CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=$work/cli.tfrc

# quietly shows a command's output only if it fails.
quietly() {
	"$@" >"$work/output" 2>&1 || {
		echo "FAILED in $PWD: $*"
		cat "$work/output"
		exit 1
	} >&2
}

release() {
	mkdir "$work/repo"
	git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null -T - -cf - | tar -C "$work/repo" -xf -
	cd "$work/repo"
	quietly git init
	quietly git add --all
	quietly git commit --message Release
	git tag "$version"
	git tag "compat/$version"
}

# install builds the provider in the new folder $1, which ends in "native" or "replace".
install() {
	mkdir "$work/$1"
	cd "$work/$1"
	cp "$root"/scripts/testdata/* .
	quietly go mod init example.com/terraform-provider-demo
	if [[ $1 == *native ]]; then
		rm mixed.go
		sed -e "s#$peer/resource/schema#$module/schema#" -e "s#$peer#$module#" "$root/scripts/testdata/main.go" >main.go
		quietly go get "$module@$version"
	else
		go mod edit -require "$peer@v1.19.0" -replace "$peer=$module/compat@$version"
	fi
	quietly go mod tidy
	quietly go mod vendor
	quietly go build -mod=vendor -o bin/ .

	cat >"$TF_CLI_CONFIG_FILE" <<-EOF
		provider_installation {
		  dev_overrides { "example.com/test/demo" = "$PWD/bin" }
		}
	EOF
	quietly terraform apply -auto-approve
	quietly terraform plan -detailed-exitcode
	echo "ok  $1"
}

export GIT_CONFIG_GLOBAL=$work/gitconfig
git config --global user.name Test
git config --global user.email test@example.com
release

git config --global "url.file://$work/repo.insteadOf" "https://$module"
export GOPROXY=$dependencies GONOPROXY=$module
install git-native
install git-replace

# The zips that Go made from the tags become the proxy, and the repository goes out of reach.
mkdir -p "$work/proxy/${module%/*}"
mv "$GOMODCACHE/cache/download/$module" "$work/proxy/$module"
rm -r "$GOMODCACHE/cache/vcs" "${GOMODCACHE:?}/${module%/*}"
export GOPROXY=file://$work/proxy,$dependencies GONOPROXY=none GOVCS='*:off'
install proxy-native
install proxy-replace

# One target that is neither Unix nor 64 bits wide. Optimising would only make its build slower.
export GOOS=windows GOARCH=386
quietly go build -C "$work/repo" -gcflags='all=-N -l -dwarf=false' ./helper/... ./providertest/... ./typed/... ./mapping/... ./semantic/...
quietly go build -C "$work/proxy-replace" -gcflags='all=-N -l -dwarf=false' -ldflags=-w -o "$work/cross" .
echo "ok  $GOOS/$GOARCH"
