#!/usr/bin/env bash
# Runs a command with a one-node Slurm of its own. Start it as root in a private network namespace:
#   unshare --net one_node_slurm.sh COMMAND...
set -euo pipefail

state=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -rf "$state"' EXIT
chmod 755 "$state"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Name lookups ignore an interface that has only 127.0.0.1.

node=$(hostname -s)
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$state/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
EOF

wait_until() {
  for _ in {1..150}; do
    if "$@"; then return; fi
    sleep 0.2
  done
  tail -n 20 "$state"/*.log >&2
  exit 99
}
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

mungekey --keyfile="$state/munge.key"
munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" &>"$state/munge.log" &
wait_until test -S "$state/munge.socket"
slurmctld -D &>"$state/slurmctld.log" &
slurmd -D &>"$state/slurmd.log" &
wait_until node_is_idle
"$@"
