from datetime import date, timedelta

import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenzhen.reader import Expecting, Quantity, Reader

read = Reader().read
AGE_ASKED = Expecting((Quantity.AGE,))


def numbers(text):
    analysis = read(text)
    return (
        analysis.age_days,
        analysis.temperature_c,
        analysis.duration_days,
        analysis.values(Quantity.BREATHS),
    )


@pytest.mark.parametrize(
    ("text", "age", "duration"),
    [
        ("一岁三个月", 455, None),
        ("1岁3月", 455, None),
        ("一岁零两个月", 425, None),
        ("四十天", 40, None),
        ("两岁半", 912, None),
        ("3.5岁", 1277, None),
        ("半岁了", 182, None),
        ("三周歲", 1095, None),
        ("孩子两周半", 912, None),
        ("一周三个月的宝宝", 455, None),
        ("七周，有点低烧", 49, None),
        ("没有咳嗽。七周，有点低烧", 49, None),
        ("会不会是肺炎？一个半月，摸着很烫", 45, None),
        ("反复咳嗽。一个月了，还没好", None, 30),
        ("总咳嗽。二十天，没见好。孩子三岁", 1095, 20),
        ("孩子三周，咳嗽", None, None),
        ("昨天刚生的宝宝", 0, None),
        ("男孩3周3，咳嗽", 1185, None),
        ("女宝，一岁23天，拉肚子", 388, None),
        ("小朋友18个月，咳了两周", 540, 14),
        ("还不满三个月", 89, None),
        ("小宝才两周，发烧", 14, None),
        ("刚出月子的宝宝", 30, None),
        ("出生两周", 14, None),
        ("孩子一个半月", 45, None),
        ("宝宝两个月零十天", 70, None),
        ("6月龄", 180, None),
        ("宝宝不到三个月", 89, None),
        ("刚满月", 30, None),
        ("还没满月", 29, None),
        ("宝宝5天，黄疸很高", 5, None),
        ("宝宝20天发烧", 20, None),
        ("孕38周出生，现在45天", 45, None),
        ("孩子三岁，咳嗽两天", 1095, 2),
        ("孩子三岁两天没大便", 1095, 2),
        ("咳嗽两天，宝宝八个月", 240, 2),
        ("咳嗽一个月的宝宝", None, 30),
        ("咳嗽三个月了", None, 90),
        ("黄疸四十天了还没退", None, 40),
        ("宝宝3天没大便", None, 3),
        ("孩子三天了，一直发烧", None, 3),
        ("孩子一个月没好", None, 30),
        ("孩子一个月前开始咳", None, 30),
        ("孩子两个月来一直咳嗽", None, 60),
        ("宝宝6个月一天拉5次，拉了三四天", 180, 4),
        ("咳了半个月", None, 15),
        ("发烧一周多", None, 7),
        ("烧了12小时", None, 0.5),
        ("前天开始拉肚子", None, 2),
        ("宝宝23个月，从半个月前鼻塞", 690, 15),
        ("宝宝拉了三个月的绿粑粑", None, 90),
        ("宝宝上午流鼻涕", None, 0.5),
        ("宝宝腹泻有一个月的时间了", None, 30),
        ("问下两个多月新生男婴拉绿粑粑", 60, None),
        ("宝宝（女）四个月了，发育慢", 120, None),
        ("我儿子差不多五个月了", 150, None),
        ("我们是16个月", 480, None),
        ("年龄在12周岁", 4380, None),
        ("下午总是咳嗽", None, None),
        ("早上五点半发烧", None, 0.5),
        ("发病大约两个月，今天出现便血", None, 60),
        ("24周照四维有，现在看不到胆囊", None, None),
        ("宝宝有20多天不爱吃饭，宝宝七个月", 210, None),
        ("头睡偏了该如何纠正，宝宝两个月", 60, None),
        ("哥哥5岁，宝宝8个月", 240, None),
        ("我今年30岁，孩子两岁", 730, None),
        ("三个月的时候得过肺炎，现在2岁", 730, None),
        ("半年前得过肺炎", None, None),
        ("孩子三岁前天开始咳嗽", 1095, 2),
        ("从两岁开始便秘", None, None),
        ("孩子五岁，从两岁开始便秘", 1825, 1095),
        ("男，1岁。宝宝现在16个月", 480, None),
        ("帮帮我2岁的宝宝", 730, None),
        ("周岁宝宝咳嗽好几天", 365, None),
        ("孩子三岁，半夜咳嗽", 1095, None),
        ("咳嗽半个月，最近三天加重", None, 15),
        ("大宝四岁没事，二宝才五十多天", 50, None),
        ("昨晚十点生的，今天有点黄", 0, None),
        ("这是昨天发生的，孩子吐了", None, 1),
        ("流清鼻涕发烧。流鼻涕五天，昨晚发烧", None, 5),
        ("后脑勺凸出一块有十天了，前天发烧", None, 10),
        ("感冒。烧了两天，退了，今天嗓子哑", None, 2),
        ("发烧。咳嗽十天，今天开始发烧", None, 0.5),
        ("打了一周针还是咳嗽", None, 7),
        ("咳嗽，医生让吃一周的药", None, None),
        ("前天骑车摔了，耳朵嗡嗡的", None, 2),
        ("宝宝五个月，从出生到现在一直呼噜呼噜的", 150, 150),
        ("出生二十天得了支气管炎，现在四个月了", 120, 100),
        ("咳一个月每次咳十几声", None, 30),
        ("三岁，最近一个月开始鼻塞", 1095, 30),
        ("咳嗽到现在三个月了", None, 90),
        ("宝宝从两个月开始拉血丝，到现在六个月了", 180, 120),
        ("缺钙。九个月还不会坐", 270, None),
        ("长得慢。八个月才十二斤", 240, None),
        ("宝宝3个月身高58，6个月身高64", 180, None),
        ("早产儿出生四个月了，纠正两个月，老吐奶", 120, None),
        ("流鼻涕，吃了3天小儿感冒颗粒", None, None),
        ("医生说要到16岁才能手术", None, None),
        ("女儿今年15了，头晕", 5475, None),
        ("女孩2O个月", 600, None),
        ("脸上起疹子，16个月，吃饭正常", 480, None),
        ("鼻塞，才五十天", 50, None),
        ("闺女出生了三十天了，吐奶", 30, None),
        ("33周早产，现在60天，吐奶", 60, None),
        ("儿子今年五周了，尿床", 1825, None),
        ("女，6岁。两岁就有口臭", 2190, 1460),
        ("男，4岁。停药到现在半个月孩子还是不吃饭", 1460, 15),
        ("宝宝三个月，满月以后就开始吐奶", 90, 60),
        ("宝宝四个月，从出生大便就一直很稀", 120, 120),
        ("孩子十个月，四个月的时候发现有个疙瘩", 300, 180),
        ("孩子十个月，四个月的时候得过肺炎", 300, None),
        ("咳嗽前前后后三周了", None, 21),
        ("有痰。前天起床的时候，就听着呼噜呼噜的", None, 2),
        ("咳嗽。挂水六天了", None, 6),
        ("咳嗽。断奶半年了", None, None),
        ("已经五天没烧了", None, None),
        ("吐奶，喝完奶两个小时还会吐", None, None),
    ],
)
def test_an_age_is_told_from_a_duration(text, age, duration):
    quantities = read(text)
    assert (quantities.age_days, quantities.duration_days) == (age, duration)


def test_a_date_is_counted_from_today():
    born, fell_ill = date.today() - timedelta(50), date.today() - timedelta(4)
    analysis = read(f"宝宝{born.month}月{born.day}出生，{fell_ill.month}月{fell_ill.day}日开始咳嗽")
    assert (analysis.age_days, analysis.duration_days) == (50, 4)


@pytest.mark.parametrize(
    ("text", "age"),
    [("3", 1095), ("两", 730), ("三天", 3), ("五个月了", 150), ("咳嗽三天", None), ("40", None)],
)
def test_a_reply_to_the_question_of_age(text, age):
    assert read(text, AGE_ASKED).age_days == age


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("39度2", 39.2),
        ("三十七度八", 37.8),
        ("三十八点五度", 38.5),
        ("３８．５℃", 38.5),
        ("宝宝89天，38.0", 38),
        ("38度半", 38.5),
        ("38点5", 38.5),
        ("38度5左右", 38.5),
        ("烧到40", 40),
        ("三十八九度", 39),
        ("早上37.5，晚上39.1", 39.1),
        ("39度一直不退", 39),
        ("发烧39度3天了", 39),
        ("38度5一天了", 38.5),
        ("体温35.2", 35.2),
        ("体重38.5斤", None),
        ("用40度的水冲奶粉", None),
        ("如果超过38.5怎么办", None),
        ("没超过38度", None),
        ("宝宝40天", None),
        ("138.5", None),
        ("耳温39.5 奶还肯吃", 39.5),
        ("洗澡水38度合适吗", None),
        ("头围36，出生是34.5", None),
        ("我发烧38.5，还能喂奶吗", None),
        ("我量了38.5", 38.5),
    ],
)
def test_temperatures(text, degrees):
    assert read(text).temperature_c == degrees


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("呼吸一分钟六十次", 60),
        ("呼吸频率65", 65),
        ("每分钟呼吸52下", 52),
        ("心跳一分钟120次", None),
        ("咳嗽，半分钟就喘了35下", 70),
        ("看肚子起伏，15秒18下", 72),
        ("呼吸好快，掐表一分钟64，没哭", 64),
        ("呼吸还是80左右一分钟", 80),
        ("呼吸大约40-45次/分", 45),
        ("一分钟62次呼吸", 62),
        ("呼吸正常，心率一分钟130", None),
        ("有点喘，一分钟咳了20下", None),
        ("呼吸没到60次", None),
        ("呼吸有点粗，一分钟前量的38.5", None),
        ("呼吸停了十几秒", None),
        ("呼吸道感染20天", None),
    ],
)
def test_breathing_rates(text, rate):
    assert max(read(text).values(Quantity.BREATHS), default=None) == rate


@pytest.mark.parametrize("mark", ["\n", "！", "；", "."])
@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (["宝宝", "两个月", "没有黄疸", "体温38.5"], (60, 38.5, None, [])),
        (["没有咳嗽", "四十天的宝宝", "体温", "38"], (40, 38, None, [])),
        (["孩子三岁", "我发烧39度"], (1095, None, None, [])),
        (["没有咳嗽", "七周，呼吸很快", "70下"], (49, None, None, [70])),
    ],
)
def test_any_mark_may_part_the_clauses(clauses, expected, mark):
    assert numbers(mark.join(clauses)) == expected


@given(st.integers(1, 14), st.integers(1, 11), st.integers(360, 419), st.integers(1, 60), st.booleans())
def test_both_kinds_of_numeral_give_the_same_numbers(years, months, tenths, days, chinese):
    write = cn2an.an2cn if chinese else str
    fever = f"{write(tenths // 10)}度{write(tenths % 10) if tenths % 10 else ''}"
    text = f"孩子{write(years)}岁{write(months)}个月，咳嗽{write(days)}天，体温{fever}"
    assert numbers(text) == (years * 365 + months * 30, tenths / 10, days, [])


@given(st.text("0123.点零一两三八十百半几多个岁月周天度宝烧呼吸次-，", min_size=1), st.booleans())
def test_no_jumble_of_numerals_breaks_the_reader(text, expecting_age):
    quantities = read(text, AGE_ASKED if expecting_age else Expecting())
    assert quantities.age_days is None or quantities.age_days >= 0
    assert quantities.temperature_c is None or 33 <= quantities.temperature_c < 45


def test_no_number_with_any_unit_breaks_the_reader(listed):
    numbers = "半 0 0.5 .5 3.4 2.25 三点五 两三 几 数 十 廿 零 俩 1-2 三到半 99999999999 一百 十几"
    units = "次 下 遍 度 度半 华氏度 斤 斤半 岁 岁半 个半月 周 月 月份 日 天前 分钟 秒 年 点5"
    for number in numbers.split():
        assert listed("，".join(f"孩子烧了{number}{unit}" for unit in units.split())).mentions
