package funcs

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
)

func (s Scope) rsadecrypt(ciphertext, privateKey string) (string, error) {
	sealed, err := base64.StdEncoding.DecodeString(ciphertext)
	if err != nil {
		return "", err
	}
	var key *rsa.PrivateKey
	switch block, _ := pem.Decode([]byte(privateKey)); {
	case block == nil:
	case block.Type == "RSA PRIVATE KEY":
		key, _ = x509.ParsePKCS1PrivateKey(block.Bytes)
	case block.Type == "PRIVATE KEY":
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		key, _ = parsed.(*rsa.PrivateKey)
	case block.Type == "OPENSSH PRIVATE KEY":
		s.unsupported("rsadecrypt with a key in OpenSSH's format")
	}
	if key == nil {
		return "", errors.New("the key must be an unencrypted RSA private key in PEM format")
	}
	opened, err := key.Decrypt(nil, sealed, nil)
	return string(opened), err
}
