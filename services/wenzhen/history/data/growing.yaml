# Model-written, and not yet reviewed by a clinician. docs/history.md describes the format.
format: 1
version: "2026.12"
protocols:
  - id: crying
    name: 哭闹
    label: 哭闹
    tap: 哭闹
    minor: 哭闹 烦躁 哭时蜷腿
    questions:
      - id: timing
        ask: 多在什么时候？
        choices:
          - {label: 傍晚或夜里, note: 傍晚或夜间为著, words: (晚上|夜里|半夜|夜间)(总|老|老是|总是|经常|爱)哭, replies: 晚上 半夜}
          - {label: 吃奶时或吃完后, note: 多在吃奶时或奶后, age: -2y, replies: 吃奶 吃完}
          - {label: 大小便时, note: 多在排便或排尿时}
          - {label: 没有规律, note: 无明显规律, replies: 不一定}
        told_by: 傍晚哭闹
      - {id: episode_length, ask: 每次大约多久？, note: "每次持续{}", choices: [几分钟=数分钟, 半小时左右=约半小时, 一小时以上=1小时以上]}
      - id: severity
        ask: 能哄得住吗？
        choices:
          - {label: 抱着或喂奶就好, note: 可安抚, replies: 能哄 哄得住 抱}
          - {label: 很难哄住, symptom: 难以安抚, replies: 哄不 难哄}
      - {id: between, ask: 不哭的时候怎么样？, cues: 不哭, choices: [{label: 和平时一样, note: 间歇期如常, usual: true}, 也不如平时=间歇期状态不如平时]}
    symptoms: 发热 呕吐 腹胀 腹泻 血便 抓耳 腹股沟包块 皮疹
    common: feeding vitamin_d birth
  - id: growth
    name: 生长缓慢
    label: 长得慢
    concepts: 身材矮小 体重不增 消瘦 体重减轻 体重超标
    minor: 前囟闭合延迟 胸廓畸形 下肢弯曲 身高增长加速
    subjects: 身高 体重 个子 肋骨 头型 头围 (内|外)八字 (囟|卤)门
    words: (生长|发育|身高|个子|个头|长得|长的|长个)~(慢|迟缓|不达标)=生长缓慢 不(长个|长高|长肉)=生长缓慢 (囟|卤)门~(闭|大)=囟门异常
    onset: 发现多久了？
    questions:
      - {id: weight, ask: 现在多重？, kind: number, records: weight, unit: 公斤, range: [0.5, 150], step: 0.1, topic: 体重}
      - {id: height, ask: 现在多高？, kind: number, unit: 厘米, range: [30, 200], step: 0.5, note: "现身高{}cm", label: "身高{}厘米", topic: 身高, words: (身高|身长)}
      - {id: velocity, ask: 最近一年长高了多少？, age: 2y-, unless: 体重超标, choices: [不到5厘米=近1年身高增长不足5cm, 5到7厘米=近1年身高增长5～7cm, 7厘米以上=近1年身高增长7cm以上, 没量过=近1年身高增长未测]}
      - {id: gain, ask: 最近一个月体重长了多少？, age: -2y, choices: [没长或轻了=近1个月体重未增, 不到1斤=近1个月体重增长不足500g, 1斤以上=近1个月体重增长500g以上, 没称过=近1个月体重未测]}
      - {id: diet, ask: 平时吃得怎么样？, told_by: 食欲不振 挑食 多食, cues: 吃 饭, choices: [{label: 吃得不错, note: 平素进食可, usual: true}, 饭量小=平素食量小, 吃得很多=平素食量大]}
      - {id: parents, ask: 爸爸妈妈各有多高？, age: 2y-, unless: 体重超标 体重减轻, kind: text, section: 家族史, note: "父母身高：{}", label: "父母身高{}", example: 例如：爸爸172，妈妈160}
    symptoms: 腹泻 呕吐 便秘 面色苍白 多饮 乏力 运动发育落后 打鼾
    common: feeding vitamin_d birth
  - id: puberty
    name: 第二性征提前
    label: 发育太早
    concepts: 乳房发育 阴毛早现 月经早现 男性第二性征早现
    words: (胸部|乳房|乳头|奶头)~(硬块|硬结|包块|肿块|疙瘩|鼓起|隆起)=乳房硬结
    onset: 发现多久了？
    questions:
      - id: character
        ask: 还有没有这些变化？
        kind: several
        choices:
          - {label: 个子突然长得很快, symptom: 身高增长加速, denied: 无身高增长加速}
          - {label: 长阴毛或腋毛, symptom: 阴毛早现, denied: 无阴毛及腋毛}
          - {label: 来月经, symptom: 月经早现, denied: 无月经来潮, sex: female}
      - {id: height, ask: 现在多高？, kind: number, unit: 厘米, range: [30, 200], step: 0.5, note: "现身高{}cm", label: "身高{}厘米", topic: 身高, words: 身高}
      - {id: trigger, ask: 吃过补品，或接触过含激素的药、化妆品吗？, choices: [{label: 没有, note: 否认补品及外源性激素接触史, none: true}, 有过=有补品或含激素物品接触史]}
    symptoms: 头痛 视力下降 呕吐 多饮
    common: weight family
  - id: development
    name: 发育落后
    label: 发育比别的孩子慢
    concepts: 语言发育迟缓 运动发育落后 认知落后 发育倒退 肌张力低下 目光对视少 呼名反应差 社交兴趣少 刻板行为 口吃
    subjects: 发育 走路 说话 抬头 竖头 头~不稳 翻身
    words: <unable>(说话|讲话|叫人)=语言落后 <unable>(抬头|翻身|坐|爬|站|走)=运动发育落后 (智力|语言|运动|大脑)~(慢|迟缓|落后|低下) (肌张力|拇指内扣|踮脚|吐字不清|口齿不清|说话不清)
    onset: 发现多久了？
    questions:
      - id: motor
        ask: 孩子现在最多能做到哪一步？
        age: -3y
        note: 大运动：{}
        choices: [还不会抬头=尚不能抬头, 会抬头=能抬头, 会翻身=能翻身, 会自己坐=能独坐, 会爬或扶着站=能爬或扶站, 会自己走=能独走, 会跑=能跑]
      - id: speech
        ask: 说话到了哪一步？
        age: 9m-7y
        note: 语言：{}
        choices: [只会咿咿呀呀=仅能咿呀发声, 会叫爸爸妈妈=能叫爸妈, 会说一些词=能说单词, 会说短句=能说短句, 能正常对话=能对话]
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 叫名字很少理人, symptom: 呼名反应差, denied: 呼名有反应}
          - {label: 很少看人的眼睛, symptom: 目光对视少, denied: 有目光对视}
          - {label: 听不懂简单的话, note: 不能理解简单指令, denied: 能理解简单指令, age: 15m-}
          - {label: 原来会的本领又丢了, symptom: 发育倒退, denied: 无发育倒退}
          - {label: 身子特别软或特别硬, note: 肢体过软或过硬, age: -2y}
      - {id: hearing, ask: 听力筛查通过了吗？, section: 个人史, label: "听力筛查{}", choices: [通过了=听力筛查通过, 没通过=听力筛查未通过, 没做过=未做听力筛查]}
    symptoms: 抽搐 听力下降 喂养困难 刻板行为 体重不增
    common: birth family
  - id: behaviour
    name: 行为问题
    label: 好动、走神
    concepts: 多动 注意力不集中 学习困难
    minor: 冲动
    questions:
      - {id: site, ask: 在哪里会这样？, choices: [只在家里=仅见于家中, 只在学校或幼儿园=仅见于学校或幼儿园, 两边都有=家中及学校均有]}
      - id: severity
        ask: 影响到哪些方面？
        kind: several
        denied: 未影响学习及交往
        choices: [学习=影响学习, 和同学相处=影响同伴交往, 常被老师反映=老师常有反映]
    symptoms: 多动 注意力不集中 冲动 抽动 打鼾 语言发育迟缓
    common: family
  - id: movements
    name: 不自主动作
    label: 有怪动作
    concepts: 抽动 肢体抖动
    minor: 摇头
    subjects: 抽 抖
    words: (挤眼|歪嘴|努嘴|吸鼻子|皱鼻子|翻白眼|做鬼脸) 嘴(巴|角|)~(歪|抽)=口角抽动
    questions:
      - id: character
        ask: 有哪些动作？
        kind: several
        age: 2y-
        choices:
          - {label: 眨眼, symptom: 频繁眨眼}
          - {label: 耸肩、甩头或做怪相, symptom: 耸肩摇头}
          - {label: 清嗓子或发出怪声, symptom: 不自主发声, denied: 无不自主发声}
          - {label: 手脚抖动, symptom: 肢体抖动}
      - {id: frequency, ask: 多久出现一次？, choices: [偶尔=偶有发作, 每天几次=每日发作数次, 一天很多次=每日频繁发作]}
      - id: timing
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 紧张或看屏幕时更多, note: 紧张或看屏幕时加重, age: 2y-}
          - {label: 睡着以后也有, note: 入睡后仍有, denied: 入睡后消失}
          - {label: 发作时叫不应, symptom: 愣神发作, note: 发作时呼之不应, denied: 发作时呼之能应}
    symptoms: 注意力不集中 多动 眼痒 鼻痒 头痛 发热
    common: family birth
  - id: seizure
    name: 抽搐
    label: 抽搐
    concepts: 抽搐 愣神发作 点头样发作 晕厥 肢体强直 双眼上翻
    onset: 第一次发作是多久以前？
    questions:
      - {id: frequency, ask: 一共发作过几次？, kind: number, records: times, unit: 次, range: [1, 200], note: "共发作{}次", label: "一共{}次", topic: 发作次数, words: (一共|总共)}
      - {id: episode_length, ask: 最长的一次有多久？, note: "最长持续{}", topic: 发作时长, choices: [不到1分钟=不足1分钟, 1到5分钟=1～5分钟, 超过5分钟]}
      - id: character
        ask: 发作时是什么样的？
        kind: several
        choices:
          - {label: 叫不应, note: 发作时呼之不应, denied: 发作时呼之能应}
          - {label: 眼睛往上翻, symptom: 双眼上翻}
          - {label: 手脚发硬, symptom: 肢体强直}
          - {label: 只有一边在抽, note: 仅一侧肢体抽动}
          - {label: 当时在发烧, note: 发作时有发热, denied: 发作时无发热}
      - {id: between, ask: 发作过后怎么样？, choices: [很快和平时一样=发作后很快恢复, 睡一觉才好=发作后入睡，醒后如常, 一直不如平时=发作后未恢复如常]}
    symptoms: 发热 呕吐 头痛 腹泻 头颅外伤 发育倒退
    common: family birth
