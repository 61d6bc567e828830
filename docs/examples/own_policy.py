"""Scoring a policy of your own with SimulatorService. Usage: python own_policy.py CASES.json [HOST:PORT]"""

import os
import sys
from pathlib import Path

from wenzhen.client import Client
from wenzhen.simulator.cases import read_cases
from wenzhen.simulator.goals import goal_of
from wenzhen.v1 import simulator_pb2 as simulator
from wenzhen.v1.common_pb2 import STATUS_PRESENT

# The policy: ask for each condition's telling sign, and stop at the first yes.
SIGNS = {"稀便": "小儿腹泻", "疱疹": "小儿手足口病", "呼吸困难": "肺炎", "打喷嚏": "过敏性鼻炎"}


def interview(client: Client, goal: simulator.Goal) -> simulator.Transcript:
    told = {
        finding.name: finding.status for finding in client.call(simulator.OpenCaseRequest(goal=goal)).findings
    }
    asked = []
    for sign, condition in SIGNS.items():
        if sign not in told:
            asked.append(sign)
            question = simulator.AskPatientRequest(
                goal=goal, symptom=sign, patient=simulator.PATIENT_KIND_DENYING
            )
            told[sign] = client.call(question).status
        if told[sign] == STATUS_PRESENT:
            return simulator.Transcript(goal=goal, questions=asked, conditions=[condition])
    return simulator.Transcript(goal=goal, questions=asked, conditions=["上呼吸道感染"])


with Client(*sys.argv[2:], token=os.environ.get("WENZHEN_TOKEN")) as client:
    transcripts = [interview(client, goal_of(case)) for case in read_cases(Path(sys.argv[1]))]
    print(client.call(simulator.JudgeInterviewsRequest(transcripts=transcripts)).metrics)
