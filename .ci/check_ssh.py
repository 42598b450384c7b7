"""Holds the SFTP source against OpenSSH's own client, on the server that `.ci/sshd FOLDER` started."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(sys.argv[1])
SERVER = json.loads((FOLDER / "server.json").read_text())
KNOWN_HOSTS = FOLDER / "known_hosts"
PASSPHRASE = "a passphrase"


def succeeds(*words: object) -> bool:
    command = [str(word) for word in words]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60).returncode == 0


def public_key(name: str) -> str:
    return (FOLDER / f"{name}.pub").read_text().strip()


def sinkspec_logs_in(host: str, mode: str, **login: str) -> bool:
    config = {
        "host": host,
        "port": SERVER["port"],
        "username": SERVER["username"],
        "private_key": SERVER["private_key"],
        "known_hosts": {"mode": mode, "path": str(KNOWN_HOSTS)},
        "path": str(FOLDER / "in.jsonl"),
    }
    pipeline = {
        "source": {"type": "sftp", "config": config | login},
        "sink": {"type": "jsonl", "config": {"path": "-"}},
    }
    (FOLDER / "pipeline.json").write_text(json.dumps({"pipeline": pipeline}))
    return succeeds("sinkspec", "run", FOLDER / "pipeline.json")


def ssh_logs_in(host: str, mode: str) -> bool:
    options = {
        "StrictHostKeyChecking": "yes" if mode == "strict" else "accept-new",
        "UserKnownHostsFile": KNOWN_HOSTS,
        "GlobalKnownHostsFile": "none",
        "BatchMode": "yes",
        "IdentityAgent": "none",
        # The default exchange takes ten times as long.
        "KexAlgorithms": "curve25519-sha256",
    }
    flags = [f"-o{name}={value}" for name, value in options.items()]
    login = ["-i", SERVER["private_key"], "-p", SERVER["port"], "-l", SERVER["username"]]
    return succeeds("ssh", "-F", "none", *flags, *login, "-s", host, "sftp")


def host_key_cases() -> Iterator[tuple[str, str, str]]:
    """The host, the policy, and the text of known_hosts."""
    port = SERVER["port"]
    name, right, wrong = f"[localhost]:{port}", public_key("host_ed25519"), public_key("stranger")
    authority = public_key("authority")
    for hosts in [f"[LocalHost]:{port}", f"a,[l?cal*]:{port}", "*", f"*,!{name}", "localhost", "[localhost]:1"]:
        yield "localhost", "accept_new", f"{hosts} {wrong}"
        yield "localhost", "strict", f"{hosts} {right}"
    yield "LOCALHOST", "accept_new", f"{name} {wrong}"
    yield "localhost", "accept_new", f"# caf\xe9\n \t{name}\t{wrong} caf\xe9\r"
    yield "localhost", "strict", f"# caf\xe9\n{name} {wrong}\n{name} {right} caf\xe9"
    yield "localhost", "accept_new", f"@revoked [LOCAL*]:* {right}"
    yield "localhost", "accept_new", f"@revoked other {right}"
    yield "localhost", "strict", f"@cert-authority * {authority}"
    yield "localhost", "strict", f"@cert-authority * {authority}\n{name} {wrong}"
    yield "localhost", "strict", f"@cert-authority * {authority}\n@revoked * {authority}"
    yield "localhost", "strict", f"@cert-authority other {authority}"
    yield "localhost", "strict", f"@cert-authority * {wrong}"
    yield "localhost", "strict", f"@cert-authority * {wrong}\n{name} {right}"
    yield "localhost", "strict", f"@cert-authority * {right}"
    yield "localhost", "strict", f"{name} {authority}"
    # The certificate names only localhost.
    yield "127.0.0.1", "strict", f"@cert-authority * {authority}"


def check_host_keys() -> Iterator[str]:
    verdicts = []
    for host, mode, text in host_key_cases():
        KNOWN_HOSTS.write_text(text + "\n", encoding="latin-1")
        theirs = ssh_logs_in(host, mode)
        KNOWN_HOSTS.write_text(text + "\n", encoding="latin-1")
        verdicts.append(theirs)
        if sinkspec_logs_in(host, mode) != theirs:
            yield f"ssh {'takes' if theirs else 'refuses'} {host} under {mode}, and sinkspec does not:\n{text}"
    print(f"ssh takes {sum(verdicts)} of {len(verdicts)} cases")
    if len(set(verdicts)) < 2:
        yield "ssh gives one verdict on every case, so the comparison shows nothing"


def check_locked_keys() -> Iterator[str]:
    key, plain = FOLDER / "locked", FOLDER / "client_ecdsa"
    ssh_keygen = ["ssh-keygen", "-p", "-a", "1", "-N", PASSPHRASE, "-f", key, "-m"]
    openssl = ["openssl", "ec", "-in", plain, "-out", key, "-passout", f"pass:{PASSPHRASE}"]
    commands = [[*ssh_keygen, form] for form in ["RFC4716", "PEM", "PKCS8"]]
    for command in commands + [[*openssl, cipher] for cipher in ["-aes256", "-des3"]]:
        key.write_bytes(plain.read_bytes())
        key.chmod(0o600)
        if not succeeds(*command):
            yield f"{command} fails"
        for passphrase in [PASSPHRASE, "wrong"]:
            is_right = passphrase == PASSPHRASE
            if sinkspec_logs_in("localhost", "insecure", private_key=str(key), passphrase=passphrase) != is_right:
                yield f"wrong result with the passphrase {passphrase!r} for the EC key from {command}"


(FOLDER / "in.jsonl").write_text('{"a":1}\n')
failures = [*check_host_keys(), *check_locked_keys()]
sys.exit("\n".join(failures) if failures else 0)
