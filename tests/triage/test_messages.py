"""Opening messages that were once misjudged, each with other wordings of its kind."""

from dataclasses import replace

import pytest

from wenzhen.findings import Status
from wenzhen.triage import Rules

RULES = Rules.load()
KINDS = {
    "a recent event is not history": {
        "emergency": "三岁，五分钟以前抽搐了 三岁，两个小时以前吞了一颗纽扣电池 三岁，睡觉以前抽搐了一次 "
        "三岁，一小时以前从二楼摔下来，吐了三次 半小时之前喝了洁厕灵 吃饭以前被开水烫了",
    },
    "an old event is not present": {
        "routine": "孩子三岁，去年烧到41度，现在只是流鼻涕 2岁发烧流鼻涕，1岁的时候高热惊厥过一次 "
        "两年前从床上摔下来过，现在咳嗽",
    },
    "emphasis is no denial": {"emergency": "三岁，从来没抽搐得这么厉害"},
    "a corrected count or site is no denial": {
        "emergency": "不是抽搐一次，是两次 说错了，不是吞了一颗电池，是两颗 不是嘴唇发紫，是整个脸都发紫",
        "routine": "不是抽搐，是打嗝 不是吞了电池，是吃了两颗糖",
    },
    "everyday words are no accident": {
        "routine": "三岁，半夜就烫起来了，量了38.9 五岁，睡着了一夜不尿 三岁，喝了西替利嗪滴剂",
        "ask": "一哭两个小时起步，放个屁能好点",
    },
    "denials": {
        "routine": "三岁，咳嗽，呼吸困难（-），发绀（-） 孩子三岁，咳嗽两天，木有抽搐 三岁，抽搐：无 "
        "没有，疹子按下去会褪色 没有，吐的是奶",
        "soon": "2岁咳嗽像小狗叫，哭的时候吸气有吼吼的声音，安静的时候没有",
    },
    "someone else's facts": {
        "emergency": "姑姑25岁帮忙带的，宝宝两个月，体温38.5",
        "routine": "宝宝五十天，鼻塞，哥哥发烧39度 三岁，咳嗽，舅舅有癫痫",
    },
    "numbers go to the right thing": {
        "routine": "三岁，发烧38.2，CRP41.5 宝宝一个月，鼻塞，今天我们这里39度太热了 2岁发烧38.8半天 "
        "发烧两天，吃了三天头孢，打疫苗一周了 三岁，咳嗽十天，今天开始发烧",
    },
    "ages and temperatures": {
        "emergency": "宝宝三个月不到，发烧38度5 宝宝三个月差五天，发烧38度5 宝宝廿五天，发烧38度5 "
        "宝宝两岁，哦不对，两个月，发烧38度5 宝宝五十天，体温37，8 宝宝五十天，体温101华氏度",
        "ask": "发烧38.5，2个月 孩子一周半，发烧38度5",
        "routine": "孩子还有一个月满两岁，发烧38度5 孩子一月下旬开始咳嗽，今天发烧38度5",
    },
    "other spellings": {"emergency": "三歲，叫唔醒 宝\u3000宝\u3000两\u3000个\u3000月\u3000发\u3000烧"},
    "harmless words": {
        "routine": "7岁咳嗽，自己在家吃了点头孢 两个月宝宝嘴里有一块块白的像奶块擦不掉 胃口不太好 "
        "女孩7岁胸部有硬块一碰就疼，一个月了 5岁，自己喝了止咳糖浆 9岁乳房发育，碰到会痛",
        "soon": "2岁发烧，眼睛红，手脚肿，身上有疹子",
    },
    "a general question raises no alarm, unless it tells of a child": {
        "routine": "新生儿黄疸怎么护理",
        "ask": "热性惊厥怎么急救 高热惊厥怎么处理？ 新生儿发烧多少度要去医院",
        "emergency": "孩子抽搐了该怎么急救 抽搐了怎么急救 宝宝抽搐怎么急救 突然抽搐怎么处理 正在抽搐怎么急救",
    },
    "a sign with a likely harmless cause is asked about": {
        "ask": "45天的宝宝，鼻塞，吃奶费劲 刚满月，感觉最近奶量变少了 胶水过敏，眼肿了 做过嵌顿疝手术，吐奶 "
        "不爱喝水，怎么喂都不怎么喝 两种药重复吃有关系吗 脖子扭了一下不能低头 有痰，呼吸有一些困难 "
        "2岁，咳嗽像小狗叫，哭的时候吸气有声音",
        "emergency": "哭的时候有喉鸣，安静的时候也有喉鸣",
    },
    "a long message is judged as a short one is": {
        "soon": "宝宝十个月，从上个礼拜开始就发高烧，在诊所药也吃了针也打了，还是反反复复不见好",
        "emergency": "宝宝一岁，上午在社区医院打了预防针，下午就发烧，到晚上就出现惊厥，这是为什么 "
        "孩子十一个月，上周被哥哥传了感冒，一直吃着氨溴索，白天还喝了点粥，嘴巴和舌尖都成了青紫色",
    },
    "a sign's words may be far from its topic, unless that is missing or denied": {
        "emergency": "有疝气，打算大一点再做手术，平时也没什么事，今天下午鼓出来到现在都没回去 "
        "七岁，有哮喘，今天去了姑姑家，万托林喷了三次，现在话都说不成句 "
        "发烧买了美林，放在客厅的桌子上面忘了收，后来他自己把大半瓶都喝了",
        "routine": "两岁半，没有喘，走路吃饭都跟别人一样，就是还说不成句",
        "ask": "两岁半了，话都说不成句 冲了奶，他自己把大半瓶都喝了 "
        "开了止咳糖浆，按说明书吃了一个多星期，一整瓶都喝完了还是咳",
    },
    "half a denial inside a wording": {
        "ask": "发烧，脖子不是很僵硬 嘴唇不显紫 囟门不是很鼓 孩子精神好，无难受萎靡",
        "emergency": "高烧不退抽筋了",
    },
    "a denied fever hides no fit": {
        "emergency": "不发烧突然抽筋 没发烧就抽了",
        "ask": "孩子两岁没发烧抽搐了",
        "routine": "没有发烧抽搐",
    },
    "part of a word is no match": {
        "routine": "玩具电池没电了，哭了半天嗓子哑了 吃了一天药效果不明显",
        "ask": "孩子在玩电池",
        "emergency": "吞了玩具电池",
    },
    "an adult's own dose is not the child's": {
        "routine": "我吃了降压药还能喂奶吗宝宝八个月 孩子三岁咳嗽，奶奶今天吃了安眠药",
        "ask": "我是女生，我吃了一整盒布洛芬 孩子三岁，哥哥吃了降压药 孩子三岁，奶奶降压药少了",
    },
    "a guess needs the part of the body, or the cause": {
        "routine": "前胸后背都有，一块一块鼓起来的 4岁男孩，发烧一天，身上起了水泡，很痒",
    },
    "a likeness or lost hair is no ground for a guess": {
        "routine": "6岁孩子头上掉了一块头发，硬币大小光光的，不疼不痒 后脑勺掉了一撮头发 "
        "6岁发烧两天嗓子疼，身上密密麻麻小红点，舌头像草莓 胳膊上有块胎记像草莓",
        "ask": "拉的像烂草莓",
        "emergency": "吞了一个硬币大小的电池 从楼梯上摔下来，掉了一块头发",
    },
    "a sign that passed is asked about": {
        "ask": "早上叫不醒起来以后都正常就是有点咳嗽 "
        "游泳上来嘴唇发紫，擦干就好了 跑完步喘不过气，歇一会就好了 先是吃什么吐什么，输液后不吐了",
        "emergency": "上次感冒吃药就好了，这次嘴唇发紫 抽搐了两分钟就好了",
    },
    "how the child usually is says nothing of today": {
        "ask": "八个月，从中午睡到现在，换尿布擦脸都不醒，平时一碰就醒的"
    },
    "a parent who sees a sign is not its subject": {
        "emergency": "我看见头顶那块软的鼓出来了 我听到他喘不上气"
    },
    "two lesser signs lead to the grave one's question": {
        "ask": "八个月，又吐又拉，不怎么吃奶 两岁，肺里有湿啰音，呼吸急促 一岁，不吃辅食，不喝水",
    },
    "pictures not to be missed": {
        "emergency": "8个月宝宝一阵一阵大哭，哭的时候腿蜷起来，隔十几分钟哭一次，吐了三次 "
        "9岁肚脐周围疼，今天转到右下腹了，走路都弯着腰，吐了两次 "
        "9岁特别能喝水，尿也多，瘦了五六斤，今天吐了，喘气很深 1岁大腿根鼓了个包推不回去，硬硬的，还吐了 "
        "12岁男孩突然左边蛋蛋疼，肿了 十个月，阵发性哭闹，大便带血 疝气塞不回去了 半夜睾丸痛醒",
    },
    "signs of the guidelines": {
        "emergency": "两岁，手足口病，今天吐了好几次，手脚冰凉",
        "soon": "两岁，发烧，右膝盖肿了，不肯走路 八个月，发烧39度，活动明显减少，不笑 "
        "两岁，发烧咳嗽，血氧92% 两岁，发烧，心率180 三岁，发烧出疹子六天了，眼睛红 宝宝二十天，肚脐红肿流脓",
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_message_leads_to_its_outcome(kind):
    expected = {text: outcome for outcome, texts in KINDS[kind].items() for text in texts.split(" ")}
    assert {text: RULES.outcome(RULES.facts_in(text)).value for text in expected} == expected


def test_palpitations_with_tiredness_are_seen_today_even_when_the_emergency_is_denied():
    facts = RULES.facts_in("十岁，感冒一周后说胸闷心慌没力气")
    denied = replace(facts, signs={**facts.signs, "heart_warning": Status.ABSENT})
    assert RULES.outcome(denied).value == "soon"


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("八个月，有疝气，今天一直哭", "strangulated_hernia"),
        ("一岁，一直哭，耳朵后面好像肿了", "mastoid_swelling"),
        ("一岁，耳朵后面好像肿了，嘴唇好像发紫", "cyanosis"),
    ],
)
def test_the_gravest_unsure_sign_is_asked_about_first(text, sign):
    assert RULES.clarification(RULES.facts_in(text)).signs == (sign,)
