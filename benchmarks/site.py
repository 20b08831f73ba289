"""The site under 32 concurrent clients: lookups against the same server's empty health route. Needs wrk."""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import psutil
from timing import data_parser

import acrosense

CLIENTS = 32
ROUNDS = 3
ROUTES = {
    "health": "/health",
    "lookup": "/api/lookup?short={}",
    "acromine": "/software/acromine/dictionary.py?sf={}",
    "page": "/short/{}",
}
SCRIPT = """
local paths, at = {}, 0
function init(arguments) for path in io.lines(arguments[1]) do paths[#paths + 1] = path end end
function request() at = at % #paths + 1; return wrk.format("GET", paths[at]) end
function done(summary, latency)
  local e = summary.errors
  print(string.format("result %d %d %d %d", summary.requests, summary.duration,
    e.connect + e.read + e.write + e.status + e.timeout, latency:percentile(99)))
end
"""


def load(url: str, paths: list[str], seconds: int, scratch: Path) -> list[int]:
    """Requests, microseconds, errors, and the 99th percentile of latency in microseconds."""
    script, listed = scratch / "load.lua", scratch / "paths.txt"
    script.write_text(SCRIPT)
    listed.write_text("\n".join(paths))
    command = ["wrk", "-t1", f"-c{CLIENTS}", f"-d{seconds}s", "-s", script, url, "--", listed]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [int(figure) for figure in printed.split("result ")[1].split()]


def measure(inventory: Path, options: argparse.Namespace, scratch: Path) -> None:
    counts = acrosense.Inventory(inventory).shorts()
    shorts, draw = [quote(short, safe="") for short in counts], random.Random(0)
    weights = None if options.uniform else list(counts.values())
    routes = ["health", *options.routes]
    runs: dict[str, list[list[float]]] = {route: [] for route in routes}
    command = [sys.executable, "-m", "acrosense", "serve", "--inventory", inventory, "--port", "0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[^/]+", server.stderr.readline())[0]
            for route in routes * ROUNDS:
                paths = [ROUTES[route].format(short) for short in draw.choices(shorts, weights, k=200_000)]
                before = sum(server.cpu_times()[:2])
                figures = load(url, paths, max(1, options.seconds // ROUNDS), scratch)
                runs[route].append([*figures, sum(server.cpu_times()[:2]) - before])
            memory = server.memory_info().rss
        finally:
            server.terminate()

    print(f"{len(shorts):,} short forms, {CLIENTS} clients; the server ends at {memory / 1e6:.0f} MB")
    print("route       requests/s  of health  of health, by CPU time  p99 ms  errors")
    rates = {}
    for route, figures in runs.items():
        requests, duration, errors, latencies, cpu = zip(*figures, strict=True)
        rate, per_cpu = rates[route] = sum(requests) / sum(duration) * 1e6, sum(requests) / sum(cpu)
        print(
            f"{route:10}{rate:12,.0f}{rate / rates['health'][0]:11.2f}{per_cpu / rates['health'][1]:24.2f}"
            f"{max(latencies) / 1000:8.0f}{sum(errors):8}"
        )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("routes", nargs="*", default=["lookup"], help="any of lookup, acromine and page")
    parser.add_argument(
        "--seconds", type=int, default=60, help=f"for each route, in {ROUNDS} alternating rounds"
    )
    parser.add_argument("--inventory", type=Path, help="serve this instead of mining DATA/abstracts first")
    parser.add_argument("--uniform", action="store_true", help="draw short forms evenly, not by their counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        inventory = options.inventory or Path(scratch, "pubmed.db")
        if not options.inventory:
            acrosense.mine(options.data / "abstracts", inventory, examples=3)
        measure(inventory, options, Path(scratch))


if __name__ == "__main__":
    main()
