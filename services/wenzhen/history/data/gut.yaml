# Model-written, and not yet reviewed by a clinician. docs/history.md describes the format.
format: 1
version: "2026.12"
protocols:
  - id: vomiting
    name: 呕吐
    label: 呕吐
    tap: 呕吐
    concepts: 呕吐 溢奶 干呕 恶心
    minor: 反酸 呃逆
    follow: true
    questions:
      - {id: frequency, ask: 最近一天吐了几次？, when: 呕吐 溢奶, kind: number, records: times, unit: 次, range: [0, 40], note: "近1天呕吐{}次", label: "最近一天吐了{}次", denied: 近1天未再呕吐, topic: 呕吐次数, words: 今天 昨天 昨晚 一天 每天}
      - id: character
        ask: 吐出来的是什么？
        when: 呕吐
        topic: 呕吐物性状
        choices:
          - {label: 奶或吃下去的东西, note: 呕吐物为胃内容物, words: 吐~(食物|奶瓣|没消化), replies: 奶 食物 饭 吃的}
          - {label: 清水或黏痰, note: 呕吐物为清水或黏液, replies: 水 痰}
          - {label: 黄绿色的水, symptom: 胆汁性呕吐, note: 呕吐物呈黄绿色}
          - {label: 带血或像咖啡渣, symptom: 呕血, note: 呕吐物带血或呈咖啡色}
      - id: timing
        ask: 有没有下面的情况？
        kind: several
        when: 呕吐 溢奶
        choices:
          - {label: 吃完就吐, symptom: 进食后呕吐, note: 进食后即吐}
          - {label: 喷射一样地吐, symptom: 喷射性呕吐, note: 呈喷射性, denied: 非喷射性, replies: 喷}
          - {label: 咳嗽以后才吐, symptom: 咳后呕吐, note: 多于咳嗽后呕吐, when: 咳嗽}
          - {label: 吐完马上又要吃, symptom: 吐后觅食, note: 吐后即觅食, age: -4m}
          - {label: 早上起床时吐, note: 晨起呕吐, age: 2y-, replies: 早上}
    symptoms: 发热 腹泻 腹痛 腹胀 头痛 便秘 咳嗽 头颅外伤
    common: diet feeding weight contacts progress
  - id: diarrhoea
    name: 腹泻
    label: 拉肚子
    tap: 腹泻
    concepts: 腹泻 稀便
    words: (大便|拉的|拉屎|便便)~次数~多=大便次数增多
    follow: true
    questions:
      - {id: frequency, ask: 一天拉几次？, kind: number, records: times, unit: 次, range: [0, 40], note: "每日{}次", label: "一天{}次", denied: 近1天未排便, topic: 大便次数, words: 一天 每天 每日 一日}
      - id: character
        ask: 大便是什么样的？
        topic: 大便性状
        choices:
          - {label: 像水一样, symptom: 水样便, note: 为水样便, replies: 水样 像水 水一样 稀水 全是水}
          - {label: 像蛋花汤, symptom: 蛋花汤样便, note: 为蛋花汤样便, replies: 蛋花}
          - {label: 稀糊状, symptom: 粥样便, note: 为糊状便, replies: 糊 粥}
      - id: features
        ask: 大便里有没有这些？
        kind: several
        choices:
          - {label: 黏液（像鼻涕）, symptom: 大便粘液, note: 带黏液, denied: 无黏液, replies: 粘液}
          - {label: 血或血丝, symptom: 血便, note: 带血, denied: 无便血}
          - {label: 泡沫, symptom: 泡沫便, note: 有泡沫, age: -2y, replies: 沫}
          - {label: 奶瓣或食物残渣, symptom: 大便含不消化物, note: 含奶瓣或食物残渣}
      - id: severity
        ask: 孩子喝水、喝奶怎么样？
        cues: 喝 吃奶
        choices:
          - {label: 和平时一样, note: 饮水如常, usual: true, replies: 能喝}
          - {label: 特别口渴, symptom: 口渴, note: 口渴明显, replies: 渴}
          - {label: 喝得比平时少, note: 饮水减少, replies: 喝(得|的|水|奶)(比较|很|有点|)少 不(爱|怎么|太)喝 喝(得|的)不多}
    symptoms: 发热 呕吐 腹痛 腹胀 脱水 哭闹 咳嗽 鼻流涕 肛门红肿
    common: diet feeding weight contacts progress
  - id: stool
    name: 大便异常
    label: 大便不正常
    concepts: 血便 黑便 陶土色便 绿便 泡沫便 大便粘液 粥样便 大便含不消化物
    minor: 大便酸臭 屁 肛门红肿
    unless: 腹泻 稀便
    subjects: 大便 便便 粑粑 臭臭 屎
    words: (大便|便便|粑粑|臭臭)~(异常|异样|不正常|不好|颜色|这样|正常吗)=大便性状改变 (这样|这种)的(大便|便便|粑粑)=大便性状改变
    questions:
      - {id: frequency, ask: 一天大便几次？, kind: number, records: times, unit: 次, range: [0, 40], note: "大便每日{}次", label: "一天{}次", denied: 大便不足每日1次, topic: 大便次数, words: 一天 每天 每日}
      - id: character
        ask: 大便是稀还是干？
        told_by: 稀便
        choices:
          - {label: 像水一样, symptom: 水样便, note: 为水样便, replies: 水样 像水 水一样 稀水 全是水}
          - {label: 糊状, symptom: 粥样便, note: 为糊状便, replies: 糊}
          - {label: 成形的软便, note: 为成形软便, words: (大便|便便)~成(形|型), replies: 成形 成型 软}
          - {label: 又干又硬, symptom: 大便干燥, note: 大便干结, replies: 干 硬}
      - id: colour
        ask: 大便是什么颜色？
        choices:
          - {label: 黄色, note: 色黄, replies: 黄}
          - {label: 绿色, symptom: 绿便, note: 色绿, replies: 绿}
          - {label: 黑色, symptom: 黑便, note: 色黑, replies: 黑}
          - {label: 灰白色, symptom: 陶土色便, note: 色灰白}
      - id: features
        ask: 大便里有没有这些？
        kind: several
        choices:
          - {label: 黏液（像鼻涕）, symptom: 大便粘液, note: 带黏液, denied: 无黏液, replies: 粘液}
          - {label: 血或血丝, symptom: 血便, note: 带血, denied: 无便血}
          - {label: 泡沫, symptom: 泡沫便, note: 有泡沫, age: -2y, replies: 沫}
          - {label: 奶瓣或食物残渣, symptom: 大便含不消化物, note: 含奶瓣或食物残渣}
    symptoms: 发热 呕吐 腹胀 腹痛 哭闹 皮疹 肛门裂口 体重不增
    common: diet feeding mothers_diet progress
  - id: constipation
    name: 便秘
    label: 便秘
    tap: 便秘
    concepts: 便秘 大便干燥 惧怕排便
    minor: 肛门疼痛 肛门裂口 污粪
    words: (大便|排便|便便)~(费劲|费力|困难|不通)=排便费力
    questions:
      - id: frequency
        ask: 几天大便一次？
        topic: 排便间隔
        choices:
          - {label: 每天都有, note: 每日排便, replies: 每天 一天一}
          - {label: 两三天一次, note: 2～3天排便1次, words: (两三|二三|2-3|两|三|2|3)天~一次, replies: 两天 三天}
          - {label: 三四天一次, note: 3～4天排便1次, words: (三四|3-4|四|4)天~一(次|回), replies: 三四天 四天}
          - {label: 五六天一次, note: 5～6天排便1次, words: (五六|5-6|六|6)天~一(次|回), replies: 五六天 六天}
          - {label: 一周或更久, note: 1周或更久排便1次, words: (一周|一个星期|七天|7天)~一次}
      - id: character
        ask: 大便是什么样的？
        topic: 大便性状
        choices:
          - {label: 一粒一粒，像羊粪, note: 大便呈羊粪状, words: 羊(粪|屎), replies: 一粒 颗粒 球}
          - {label: 又粗又硬, note: 大便粗硬, replies: 粗 硬}
          - {label: 前面干，后面软, note: 大便前干后软}
          - {label: 不干，是软的, note: 大便质软, unless: 大便干燥, replies: 软}
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 怕拉大便、一拉就哭, symptom: 惧怕排便, note: 惧怕排便, replies: 哭 疼}
          - {label: 大便带血, symptom: 血便, denied: 无便血, replies: 血}
          - {label: 内裤上常沾大便, symptom: 污粪}
          - {label: 要用开塞露才拉, note: 需用开塞露排便, replies: 开塞露}
          - {label: 出生两天后才排胎便, note: 胎便排出延迟, denied: 否认胎便排出延迟, age: -1y}
      - id: diet
        ask: 平时吃菜、喝水怎么样？
        age: 1y-
        choices:
          - {label: 都不少, note: 平素蔬果及饮水不少, usual: true}
          - {label: 蔬菜水果吃得少, note: 平素进食蔬果少, words: 不(爱|)吃(蔬|青|)菜}
          - {label: 水喝得少, note: 平素饮水少, words: 不(爱|)喝水 喝水少}
          - {label: 都很少, note: 平素蔬果及饮水均少, replies: 都少}
    symptoms: 腹痛 腹胀 呕吐 肛门裂口 体重不增 发热
    common: feeding diet progress
  - id: abdominal_pain
    name: 腹痛
    label: 肚子疼
    tap: 腹痛
    concepts: 腹痛 腹部不适 腹胀
    minor: 肠鸣音 餐后饱胀
    subjects: 肚子 胃
    follow: true
    questions:
      - id: site
        ask: 疼在哪里？
        when: 腹痛 腹部不适
        age: 2y-
        topic: 腹痛部位
        choices:
          - {label: 肚脐周围, symptom: 脐周痛, note: 位于脐周, replies: 肚脐}
          - {label: 肚脐上方（胃那里）, symptom: 上腹痛, note: 位于上腹部, replies: 上面 胃 上腹 肚脐上}
          - {label: 右下腹, symptom: 右下腹痛, note: 位于右下腹, replies: 右下}
          - {label: 小肚子, symptom: 下腹痛, note: 位于下腹部, replies: 下面 肚脐下}
          - {label: 孩子说不清, note: 部位叙述不清, replies: 说不清}
      - id: character
        ask: 是一阵一阵的，还是一直这样？
        choices:
          - {label: 一阵一阵, note: 呈阵发性, words: 一阵一阵 阵发 一阵阵, replies: 一阵 有时}
          - {label: 一直这样, note: 呈持续性, words: 持续~(疼|痛), replies: 一直 持续}
          - {label: 越来越重, note: 进行性加重, words: 越来越(疼|痛), replies: 越来越}
      - id: severity
        ask: 疼得厉害吗？
        when: 腹痛
        choices:
          - {label: 不厉害，照常玩, note: 不影响活动, usual: true, replies: 不太 能玩}
          - {label: 疼的时候不想动, note: 发作时影响活动, replies: 不想动}
          - {label: 疼得哭或夜里疼醒, note: 痛至哭闹或夜间痛醒, words: (疼|痛)(醒|得哭|哭)}
      - id: timing
        ask: 和下面哪些有关系？
        kind: several
        choices:
          - {label: 吃完以后加重, note: 进食后加重, words: (饭后|吃完)~(疼|痛|胀), replies: 饭后 吃完}
          - {label: 空肚子时加重, note: 空腹时加重, age: 3y-, replies: 空腹 饿}
          - {label: 排便或放屁后好转, note: 排便或排气后缓解, replies: 拉完}
          - {label: 紧张或上学前加重, symptom: 紧张时加重, lasted: 7d-}
    symptoms: 发热 呕吐 腹泻 便秘 血便 腹胀 尿痛 皮疹
    common: diet feeding
  - id: feeding
    name: 食欲减退
    label: 不爱吃
    minor: 食欲不振 厌食 喂养困难 挑食 呛奶 异食 喂奶时打挺
    subjects: 积食 消化不良 消化不好 吃饭 吃奶
    words: 不好好吃(奶|饭)=食欲减退 厌奶=厌奶 (奶量|吃奶)~(少|下降)=奶量减少 (容易|老是|总是|经常)呛=易呛咳
    secondary: true
    questions:
      - id: severity
        ask: 现在吃的量，和平时比是多少？
        unless: 呛奶
        choices:
          - {label: 少一点, note: 进食量略减, replies: 少一些 少点}
          - {label: 大约一半, note: 进食量约为平时一半, words: (只有|少了)~一半, replies: 一半}
          - {label: 不到一半, note: 进食量不足平时一半, replies: 很少}
          - {label: 一直都吃得少, note: 平素食量即小, replies: 一直}
      - {id: amount, ask: 一天大约喝多少奶？（吃母乳可以不填）, age: -1y, kind: number, unit: 毫升, range: [0, 2000], step: 10, note: "每日奶量约{}ml", label: "一天喝奶约{}毫升"}
      - id: character
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 吃奶时呛咳, symptom: 呛奶, denied: 无呛奶, age: -18m}
          - {label: 吃几口就喘、出汗, note: 吃奶时气促、多汗, denied: 吃奶时无气促、多汗, age: -1y}
          - {label: 挑食, symptom: 挑食, age: 1y-}
          - {label: 零食、饮料多, note: 零食及饮料多, age: 1y-, words: (爱|喜欢)吃零食}
          - {label: 要追着喂或边玩边吃, note: 需追喂或边玩边吃, age: 1y-6y, words: 追着喂}
    symptoms: 呕吐 腹胀 腹痛 腹泻 便秘 发热 口腔溃疡 体重不增
    common: feeding weight
  - id: mouth
    name: 口腔不适
    label: 嘴里不舒服
    concepts: 口腔溃疡 口腔疱疹 口腔疼痛 口腔白膜 牙痛 牙龈红肿 出牙延迟
    minor: 口臭 流口水 舌苔发白 舌苔厚黄 草莓舌 口唇皲裂 咀嚼痛 口唇肿胀 溃疡
    subjects: 嘴 口腔 舌头 牙
    words: <not>(长|出)牙=出牙延迟 (舌头|嘴里|口腔|牙龈|上颚)~(白点|白色|起泡|长泡|破|烂) 地图舌 舌系带~短=舌系带短
    questions:
      - id: site
        ask: 在嘴里的什么地方？
        kind: several
        when: 口腔溃疡 口腔疱疹 口腔疼痛 口腔白膜 溃疡
        note: 见于{}
        choices:
          - {label: 舌头, note: 舌部, words: 舌(头|尖)上}
          - {label: 腮帮子里面, note: 颊黏膜, replies: 腮}
          - {label: 牙龈}
          - {label: 嘴唇, note: 口唇}
          - {label: 上颚或嗓子眼, note: 上腭或咽部}
      - id: severity
        ask: 影响吃东西吗？
        when: 口腔溃疡 口腔疱疹 口腔疼痛 口腔白膜 牙痛 牙龈红肿 溃疡 流口水
        choices: [{label: 不影响, note: 不影响进食, usual: true}, 吃的时候哭或喊疼=进食时哭闹或诉痛, 不肯吃=不肯进食]
      - id: episodes
        ask: 以前有过吗？
        unless: 出牙延迟
        choices: [第一次=为首次出现, 偶尔有=既往偶有, 经常有=既往反复出现]
    symptoms: 发热 手足皮疹 流口水 口臭 牙龈红肿 淋巴结肿大
    common: contacts feeding
  - id: jaundice
    name: 皮肤黄染
    label: 皮肤发黄
    concepts: 黄疸
    questions:
      - id: start
        ask: 出生后第几天开始黄的？
        age: -4m
        topic: 黄染出现日龄
        choices:
          - {label: 出生当天, note: 生后24小时内出现, replies: 当天 第一天}
          - {label: 第2到3天, note: 生后2～3天出现, words: (出生|生后|生下来)~(二|两|三|2|3)天~(黄|出现|开始), replies: 第(二|三|2|3)天}
          - {label: 第4到7天, note: 生后4～7天出现, replies: 第(四|五|六|七|4|5|6|7)天}
          - {label: 一周以后, note: 生后1周后出现}
      - id: site
        ask: 黄到哪里了？
        topic: 黄染范围
        choices:
          - {label: 只有脸和眼睛, note: 限于面部及巩膜, replies: 脸}
          - {label: 到了胸口和肚子, note: 累及躯干, replies: 胸 肚子 身上}
          - {label: 到了胳膊和腿, note: 累及四肢, replies: 胳膊 腿}
      - id: progress
        ask: 这几天有变化吗？
        choices:
          - {label: 在变浅, note: 近日渐退, replies: 浅 退了 好些}
          - {label: 差不多, note: 近日无明显变化, replies: 没变}
          - {label: 在加深, note: 近日加深, words: 越来越黄, replies: 深 更黄}
          - {label: 退了又黄, note: 退而复现}
      - id: colour
        ask: 大便是什么颜色？
        cues: 大便 便便 拉的
        topic: 大便颜色
        choices:
          - {label: 金黄或黄色, note: 大便色黄, words: 大便~(金黄|黄色), replies: 黄}
          - {label: 绿色, symptom: 绿便, note: 大便色绿}
          - {label: 很浅或发白, symptom: 陶土色便, note: 大便色浅或发白}
      - {id: tests, ask: 测过黄疸值吗？最近一次是多少？, kind: text, records: test, cues: 测 值 胆红素, section: 辅助检查, note: "黄疸值：{}", label: "黄疸值{}", example: 例如：昨天经皮测的14, choices: [{label: 没测过, note: 未测胆红素, none: true, replies: 没测}]}
      - id: risks
        ask: 有没有下面的情况？
        kind: several
        age: -3m
        choices:
          - {label: 妈妈是O型血或Rh阴性, note: 母亲为O型或Rh阴性血, words: <mother>~o型}
          - {label: 出生时头上有血肿, note: 出生时有头颅血肿, denied: 无头颅血肿}
          - {label: 家里有人有蚕豆病, note: 家族中有蚕豆病患者}
          - {label: 照过蓝光, note: 曾行光疗}
    symptoms: 尿黄 发热 呕吐 腹胀 嗜睡 体重不增
    common: feeding birth weight
