"""What is fixed when an interview opens: its pack, and how it is held."""

from wenzhen.dialogue.packs import SHIPPED_DEFAULT, Packs
from wenzhen.dialogue.record import RECORD_FORMAT
from wenzhen.dialogue.stages import POLICY_SCREENS
from wenzhen.dialogue.wire import SETTING
from wenzhen.errors import WenzhenError
from wenzhen.triage import Setting
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.record_pb2 import InterviewRecord

# These ask one symptom at a time, so that their figures can be set beside published ones.
LITERATURE_PACKS = ("dxy",)


def new_record(
    request: StartInterviewRequest, packs: Packs, setting: Setting
) -> tuple[InterviewRecord, WenzhenError | None]:
    """A record with no turns, and why its pack cannot be loaded if so: an emergency needs none."""
    simulated = request.HasField("simulation")
    name, version, limit, problem = SHIPPED_DEFAULT, 0, POLICY_SCREENS, None
    try:
        pack = packs.policy(request.pack or packs.default).pack
        name, version, limit = pack.name, pack.version, pack.spec.max_questions
    except WenzhenError as error:
        problem = error
    history = request.simulation.history if simulated else name not in LITERATURE_PACKS
    if request.HasField("max_questions"):
        limit = request.max_questions
    elif history:
        limit = min(limit, POLICY_SCREENS)
    chosen = request.registration.setting
    record = InterviewRecord(
        format=RECORD_FORMAT,
        visit_id=request.visit_id,
        pack=name,
        pack_version=version,
        max_questions=limit,
        skip_triage=simulated and not (request.simulation.triage or history),
        takes_history=history,
        setting=SETTING.encode(SETTING.decode(chosen) if chosen else setting),
    )
    return record, problem
