#!/usr/bin/env bash
# Tests driver.py on a standalone Spark cluster with two workers, and kills an
# executor in mid-run. Everything listens on 127.0.0.1, and is stopped at the end.
#
# GRIDMILL_SPARK_PREFIX  a conda environment with pyspark 4.1 and Java 17. If it
#                        does not exist, micromamba makes it (about 1 GB).
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
prefix=${GRIDMILL_SPARK_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/gridmill/spark}

fail() {
	echo "FAIL: $*" >&2
	tail -n 30 "$work"/*.log >&2
	exit 1
}

# await WHAT COMMAND... runs the command until it succeeds.
await() {
	local deadline=$((SECONDS + 300))
	until "${@:2}"; do
		((SECONDS < deadline)) || fail "timed out waiting for $1"
		sleep 0.1
	done
}

# descendants PID... prints the ids of all the processes below those.
descendants() {
	local parent child
	for parent; do
		for child in $(pgrep -P "$parent"); do
			echo "$child"
			descendants "$child"
		done
	done
}

stop() {
	local started
	mapfile -t started < <(jobs -p)
	mapfile -t -O "${#started[@]}" started < <(descendants "${started[@]}")
	kill -KILL "${started[@]}" 2>/dev/null || true
	wait 2>/dev/null
	rm -rf "$work"
}

install_spark() {
	if [[ ! -x $prefix/bin/spark-class || ! -x $prefix/bin/java ]]; then
		if ! command -v micromamba >/dev/null; then
			echo "$0: needs micromamba, or GRIDMILL_SPARK_PREFIX to name an environment with pyspark and Java" >&2
			exit 1
		fi
		micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge pyspark=4.1 openjdk=17
	fi
	SPARK_HOME=$("$prefix/bin/python" -c 'import pyspark; print(pyspark.__path__[0])')
	export SPARK_HOME JAVA_HOME=$prefix/lib/jvm PYSPARK_PYTHON=$prefix/bin/python
	export SPARK_SCALA_VERSION=2.13 # workers would look for a source tree to tell
}

# The package has no start scripts. A master and a worker always serve a status
# page, so those are bound like the rest.
start_cluster() {
	export SPARK_LOCAL_IP=127.0.0.1 SPARK_CONF_DIR=$work SPARK_LOCAL_DIRS=$work/local
	cat >spark-defaults.conf <<-EOF
		spark.driver.host 127.0.0.1
		spark.driver.bindAddress 127.0.0.1
		spark.ui.enabled false
		spark.master.rest.enabled false
		spark.executor.memory 512m
	EOF
	local worker listen=(--host 127.0.0.1 --port 0 --webui-port 0)
	"$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master "${listen[@]}" >master.log 2>&1 &
	await "the master" grep -qs 'New state: ALIVE' master.log
	master=$(grep -om1 'spark://127.0.0.1:[0-9]*' master.log)
	for worker in 1 2; do
		"$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker "${listen[@]}" \
			--cores 1 --memory 1g --work-dir "$work/worker-$worker" "$master" >"worker-$worker.log" 2>&1 &
		workers+=($!)
	done
	for worker in 1 2; do
		await "worker $worker" grep -qs 'Successfully registered' "worker-$worker.log"
	done
}

submit() {
	"$SPARK_HOME/bin/spark-submit" --master "$master" "$root/scripts/spark/driver.py" --binary ./gridmill "$@" >driver.log 2>&1
}

# exits CODE COMMAND... wants that exit code.
exits() {
	local code=0
	"${@:2}" || code=$?
	((code == $1)) || fail "exit code $code, want $1: ${*:2}"
}

# Succeeds once the first worker's executor runs a shard that has taken a checkpoint.
shard_is_under_way() {
	local pid part
	kill -0 "$driver" 2>/dev/null || fail "the job ended before an executor could be killed"
	for pid in $(descendants "${workers[0]}"); do
		part=$(ps -ww -o args= -p "$pid" | grep -o 'merged.csv.parts/[^ ]*') || continue
		[[ ! -e $part.checkpoint ]] || return 0
	done
	return 1
}

only_loopback_listens() {
	local pid sockets
	sockets=$(for pid in $(descendants $$); do ss -Hltnp | grep "pid=$pid," || true; done)
	[[ -n $sockets ]] || fail "found none of the cluster's sockets"
	! awk '{print $4}' <<<"$sockets" | grep -v '127\.0\.0\.1' || fail "those sockets are open to the network"
}

test_lost_executor() {
	local flags=(--solver dlx --workers 1 --columns "line,puzzle,solution,status,guesses")
	submit --shards 4 -o merged.csv --summary merged.json solve puzzles.csv "${flags[@]}" &
	driver=$!
	await "a shard's first checkpoint" shard_is_under_way
	kill -KILL "$(pgrep -n -P "${workers[0]}" -f ExecutorBackend)"
	only_loopback_listens
	exits 1 wait "$driver"

	grep -q 'Lost task.*ExecutorLostFailure' driver.log || fail "no task was lost with the executor"
	grep -qs '^resuming ' worker-*/*/*/stderr || fail "the lost shard did not resume"
	! grep -q 'exited with 1:' driver.log || fail "a finding failed its task"
	grep -q "^puzzles.csv:$(wc -l <puzzles.csv): " driver.log || fail "the malformed row is not named by its line"
	exits 1 ./gridmill solve puzzles.csv -o single.csv --summary single.json "${flags[@]}" --workers 2 2>single.log
	cmp merged.csv single.csv || fail "the rows are not those of a single run"
	diff <(grep -A9 '"statuses"' merged.json) <(grep -A9 '"statuses"' single.json) || fail "the totals differ"
}

test_check() {
	exits 1 submit --shards 3 -o merged.txt check puzzles.csv
	exits 1 ./gridmill check puzzles.csv -o single.txt 2>single.log
	cmp merged.txt single.txt || fail "the findings are not those of a single run"
}

test_rate() {
	exits 0 submit --shards 3 -o rated.csv rate few.csv --max-rating 9
	exits 0 ./gridmill rate few.csv --max-rating 9 -o rated-single.csv 2>single.log
	cmp rated.csv rated-single.csv || fail "the ratings are not those of a single run"
}

test_shared_folder() {
	mkdir -m 1777 shared
	(umask 077 && exits 0 submit --shards 1 -o shared/few.csv solve few.csv -q)
	[[ $(stat -c %a shared/few.csv.parts) == 1777 ]] || fail "the parts folder is not as open as the output's"
	[[ $(stat -c %a shared/few.csv.parts/00000-few.csv) == 644 ]] || fail "another user cannot read the part"
}

# The driver refuses these before it starts Spark.
test_refusals() {
	local driver=("$PYSPARK_PYTHON" "$root/scripts/spark/driver.py" --binary ./gridmill --shards 1)
	{
		exits 2 "${driver[@]}" -o s3a://bucket/out.csv solve few.csv
		exits 2 "${driver[@]}" -o out.csv solve s3a://bucket/in.csv
		exits 2 "${driver[@]}" -o absent/out.csv solve few.csv
	} 2>refusals.log
	[[ $(grep -c 'not URLs\|cannot make .*absent/out.csv.parts' refusals.log) == 3 ]] || fail "a refusal does not give its cause"
	! grep -q Traceback refusals.log || fail "a refusal shows a traceback"
}

test_failed_shard() {
	exits 2 submit --shards 1 -o failed.csv solve absent.csv
	grep -q 'failed 4 times' driver.log || fail "Spark did not retry the task"
	grep -q 'absent.csv: no such file' driver.log || fail "the cause is not shown"
	[[ ! -e failed.csv ]] || fail "a failed job left an output"
}

work=$(mktemp -d)
workers=()
trap stop EXIT
install_spark
go build -C "$root" -o "$work/gridmill" ./cmd/gridmill
cd "$work"

# Enough for each shard to last some seconds, and one malformed row at the end.
sample=$root/datasets/samples/puzzles.csv
{
	head -n 1 "$sample"
	for _ in {1..500}; do tail -n +2 "$sample"; done
	echo 12345,,,
} >puzzles.csv
head -n 201 "$sample" >few.csv

start_cluster
for test in test_refusals test_lost_executor test_check test_rate test_shared_folder test_failed_shard; do
	"$test"
	echo "ok   $test, at $SECONDS s"
done
