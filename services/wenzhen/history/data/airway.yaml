# Model-written, and not yet reviewed by a clinician. docs/history.md describes the format.
format: 1
version: "2026.12"
protocols:
  - id: fever
    name: 发热
    label: 发烧
    tap: 发热
    concepts: 发热
    minor: 寒战 畏寒
    follow: true
    questions:
      - {id: temperature, ask: 最高烧到多少度？, kind: number, records: temperature, unit: ℃, range: [35, 43], step: 0.1, example: 例如：38.5, topic: 热峰}
      - id: timing
        ask: 烧得怎么样？
        topic: 热型
        choices:
          - {label: 退了又烧, symptom: 反复发热, note: 体温反复, words: 反反复复~烧 烧~反反复复, replies: 反复 又烧}
          - {label: 一直烧，退不下来, symptom: 持续发热, note: 持续不退, replies: 一直 退不下 不退}
          - {label: 刚烧起来, note: 刚起热, replies: 刚开始 刚烧}
          - {label: 已经不烧了, note: 现已热退, replies: 退了 不烧了}
        told_by: 退热
        ongoing: true
    symptoms: 咳嗽 鼻流涕 咽喉不适 呕吐 腹泻 皮疹 鼻塞 四肢厥冷 寒战 头痛
    common: contacts vaccines weight chill progress
  - id: cough
    name: 咳嗽
    label: 咳嗽
    tap: 咳嗽
    concepts: 咳嗽 咯血
    minor: 痰 鸡鸣样回声 异物呛咳
    follow: true
    questions:
      - id: character
        ask: 咳嗽有痰吗？
        when: 咳嗽
        told_by: 痰
        topic: 咳嗽性质
        choices:
          - {label: 干咳，没有痰, symptom: 干咳, note: 为干咳, replies: 没痰 无痰}
          - {label: 有痰, symptom: 咳痰, note: 有痰, replies: 痰多}
          - {label: 有黄痰, note: 痰色黄, unlisted: true, words: 黄(色|绿|)(的|浓|脓|)痰 痰~黄}
      - id: frequency
        ask: 咳得多不多？
        when: 咳嗽
        choices:
          - {label: 偶尔咳几声, note: 偶咳, words: (偶尔|偶有)~咳 咳~几声, replies: 偶尔 不多 几声 不厉害}
          - {label: 一阵一阵地咳, note: 呈阵发性, words: 阵咳 一阵~咳 咳~一阵一阵, replies: 一阵}
          - {label: 咳得很频繁, note: 咳嗽频繁, words: 咳~(不停|频繁) 不停~咳, replies: 频繁 很多 挺多 不停}
      - id: timing
        ask: 什么时候咳得厉害？
        when: 咳嗽
        choices:
          - {label: 夜里, symptom: 夜间咳甚, note: 夜间为著, words: (晚上|夜里|夜间)~(厉害|严重|加重), replies: 晚上 夜间 半夜 凌晨 睡觉}
          - {label: 早起, symptom: 晨起咳嗽, note: 晨起为著, replies: 早上 早晨 起床}
          - {label: 跑跳以后, symptom: 运动后咳嗽, note: 活动后为著, replies: 运动 活动 跑}
          - {label: 白天, note: 白天为著}
          - {label: 都差不多, note: 昼夜无明显差别, replies: 差不多 都咳 白天晚上 一样}
      - id: features
        ask: 有没有下面的情况？
        kind: several
        when: 咳嗽
        choices:
          - {label: 咳声像小狗叫, symptom: 犬吠样咳嗽, note: 咳声呈犬吠样, denied: 无犬吠样咳嗽, age: -7y, replies: 狗叫}
          - {label: 一连串地咳，脸憋红, symptom: 阵发性痉挛性咳嗽, note: 连声咳至面红, denied: 无痉挛性咳嗽}
          - {label: 咳到吐, symptom: 咳后呕吐, note: 咳剧时呕吐}
          - {label: 发病前吃东西呛到过, symptom: 异物呛咳, note: 有异物呛咳史, denied: 否认异物呛咳史, age: 6m-6y, replies: 呛}
    symptoms: 发热 喘息 鼻流涕 鼻塞 呛奶 吐泡泡 沙哑 呼吸急促 咽喉不适 呕吐
    common: contacts chill progress
  - id: wheeze
    name: 喘息
    label: 喘
    concepts: 喘息 呼吸困难 呼吸急促 喉鸣 痰鸣音 粗糙呼吸音
    minor: 吐泡泡 口周发青
    subjects: 呼吸 吸气
    words: (喉咙|嗓子|气管|呼吸)~(呼呼|呼噜|咕噜|呼哧|有响声|有声音)=呼吸有声响 (憋气|憋得慌|上不来气)=憋气
    questions:
      - id: timing
        ask: 什么时候明显？
        kind: several
        choices:
          - {label: 夜里或清晨, note: 夜间或清晨明显, replies: 晚上 早上 睡觉 半夜}
          - {label: 活动或哭闹以后, note: 活动或哭闹后明显, replies: 运动 跑 哭}
          - {label: 吃奶时, note: 吃奶时明显, age: -18m, replies: 吃奶 喝奶}
          - {label: 安静时也有, note: 安静时亦有, replies: 一直 安静}
      - id: episodes
        ask: 以前有过这样的情况吗？
        age: 2m-
        choices:
          - {label: 这是第一次, note: 为首次发作, words: 第一次~喘, replies: 第一次 没有过}
          - {label: 有过一两次, note: 既往类似发作1～2次, replies: 一次 两次}
          - {label: 有过三次以上, note: 既往类似发作3次以上, replies: 好几次 经常 多次}
        told_by: 反复喘息
      - id: trigger
        ask: 这次之前有没有下面的情况？
        kind: several
        denied: 未发现明显诱因
        choices:
          - {label: 先有感冒, note: 起病前有感冒症状, replies: 感冒}
          - {label: 接触花粉、灰尘或宠物, note: 起病前接触花粉、灰尘或宠物, age: 6m-, replies: 猫 狗}
          - {label: 吃东西呛到, symptom: 异物呛咳, note: 有异物呛咳史, denied: 否认异物呛咳史, age: 6m-, replies: 呛}
    symptoms: 咳嗽 发热 呼吸急促 鼻流涕 沙哑 呛奶 胸闷
    common: atopy family_atopy birth progress
  - id: nose
    name: 鼻部不适
    label: 流鼻涕
    tap: 鼻流涕
    concepts: 鼻流涕 鼻塞 打喷嚏 鼻痒
    minor: 揉鼻子 鼻涕倒流 鼻音重 嗅觉减退 鼻腔干燥
    subjects: 鼻
    words: 鼻(子|孔|)不通(气|)=鼻塞 鼻(子|孔|腔)~(响|红肿|疼|痛|异物|臭|不舒服)=鼻部不适 (鼻屎|鼻痂)=鼻痂
    questions:
      - id: character
        ask: 鼻涕是什么样的？
        when: 鼻流涕
        choices:
          - {label: 清水样, symptom: 流清涕, note: 为清涕, replies: 清}
          - {label: 白色黏稠, note: 为白色黏涕, words: 白(色|)~鼻涕, replies: 白 黏}
          - {label: 黄绿色浓鼻涕, symptom: 流脓涕, note: 为脓涕, replies: 黄 绿 浓 脓}
      - id: timing
        ask: 什么时候明显？
        kind: several
        lasted: 7d-
        choices:
          - {label: 早起, note: 晨起明显, replies: 早上 早晨}
          - {label: 夜里, note: 夜间明显, replies: 晚上 睡觉}
          - {label: 换季时, symptom: 季节性发作, note: 换季时发作, replies: 换季 春天 秋天}
          - {label: 接触灰尘、宠物或冷空气后, note: 接触灰尘、宠物或冷空气后明显}
      - id: site
        ask: 是一侧鼻子还是两侧？
        unless: 发热 咳嗽
        choices:
          - {label: 两侧, note: 双侧, replies: 两边 两个 都}
          - {label: 只有一侧, note: 单侧, replies: 一侧 一边 一个 左 右}
          - {label: 两侧交替, note: 双侧交替, replies: 交替 轮流}
    symptoms: 发热 咳嗽 鼻塞 鼻流涕 打喷嚏 痰 鼻痒 咽喉不适 打鼾
    common: contacts atopy chill progress
  - id: cold
    name: 感冒症状
    label: 感冒
    subjects: 感冒 支气管炎 肺炎 呼吸道感染
    onset: 这次生病有多久了？
    questions:
      - {id: progress, ask: 和刚开始比怎么样？, choices: [在好转=较前好转, 差不多=较前无明显变化, 在加重=较前加重]}
    symptoms: 发热 咳嗽 鼻流涕 鼻塞 喘息 咽喉不适 呕吐 腹泻
    common: contacts chill
  - id: sore_throat
    name: 咽部不适
    label: 嗓子疼
    tap: 咽喉不适
    concepts: 咽喉不适 咽喉红肿 沙哑 扁桃体脓点 咽部疱疹 吞咽困难
    subjects: 嗓子 喉咙 扁桃体 咽
    words: 扁桃体~(肿|大)=扁桃体肿大 (扁桃体|嗓子|喉咙)~(发炎|化脓)
    questions:
      - id: severity
        ask: 影响吃东西吗？
        choices:
          - {label: 不影响, note: 不影响进食, usual: true, replies: 能吃}
          - {label: 咽的时候疼，还能吃, note: 吞咽时疼痛，尚能进食, age: 18m-, replies: 有点}
          - {label: 只肯喝水或喝奶, note: 仅能进流质, age: 6m-, replies: 只能喝}
          - {label: 不肯吃, note: 不肯进食, replies: 吃不下 不吃}
      - id: character
        ask: 看过孩子的嗓子吗？
        told_by: 咽喉红肿
        choices:
          - {label: 没看过, note: 家长未查看咽部, replies: 没看}
          - {label: 看着正常, note: 家长查看咽部未见异常}
          - {label: 发红, symptom: 咽喉红肿, note: 家长见咽部发红, replies: 红}
          - {label: 有白色脓点, symptom: 扁桃体脓点, note: 家长见咽部白色脓点, replies: 白点 脓}
          - {label: 有小疱, symptom: 咽部疱疹, note: 家长见咽部疱疹, replies: 疱 泡}
      - id: episodes
        ask: 最近一年嗓子发炎过几次？
        age: 2y-
        unless: 沙哑
        choices: [没有过=近1年无类似发作, 一两次=近1年类似发作1～2次, 三到六次=近1年类似发作3～6次, 七次以上=近1年类似发作7次以上]
    symptoms: 发热 咳嗽 鼻流涕 沙哑 皮疹 淋巴结肿大 流口水 打鼾
    common: contacts
  - id: chest
    name: 胸部不适
    label: 胸口不舒服
    concepts: 胸痛 胸闷 心悸 叹气样呼吸
    minor: 心率增快 活动耐力下降
    subjects: 心脏 心肌 心率 心律 胸口
    words: (长|大|深)(吸|出|喘|叹)气=叹气样呼吸
    questions:
      - id: timing
        ask: 多在什么时候出现？
        kind: several
        choices:
          - {label: 运动时, note: 运动时出现, denied: 与运动无关, replies: 运动 跑 活动}
          - {label: 安静时, note: 安静时出现, replies: 安静 坐着}
          - {label: 深呼吸或咳嗽时, note: 深呼吸或咳嗽时出现, when: 胸痛}
          - {label: 紧张或生气时, note: 情绪波动时出现, replies: 紧张}
      - id: episode_length
        ask: 每次持续多久？
        when: 胸痛 胸闷 心悸
        note: 每次持续{}
        choices: [几秒钟=数秒, 几分钟=数分钟, 半小时以上]
      - id: frequency
        ask: 多久出现一次？
        choices: [只有这一次=仅发作1次, 几天一次=数日发作1次, 每天都有=每日均有发作]
    symptoms: 心悸 胸闷 胸痛 晕厥 活动耐力下降 前驱感染 咳嗽 发热
    common: family_heart
  - id: ear
    name: 耳部不适
    label: 耳朵疼
    tap: 耳痛
    concepts: 耳痛 耳流脓 听力下降 抓耳 耳痒 耳道红肿 耳闷 耳鸣
    subjects: 耳 听力 听神经
    words: (耳屎|耳垢|耵聍)=耳垢多 听力~(没过|未过|不过|通过)=听力筛查未通过 耳(朵|道|孔)~(分泌物|臭|味|出血|流血|异物|不舒服)
    questions:
      - id: site
        ask: 是哪只耳朵？
        topic: 侧别
        choices:
          - {label: 左耳, note: 左侧, words: 左(边|侧|)耳, replies: 左}
          - {label: 右耳, note: 右侧, words: 右(边|侧|)耳, replies: 右}
          - {label: 两只都有, note: 双侧, words: 双耳 两(只|个|边)耳, replies: 两 都}
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 耳朵流水或流脓, symptom: 耳流脓, denied: 无耳道溢液, replies: 流水 流脓}
          - {label: 一碰、一拉耳朵就疼, symptom: 耳廓牵拉痛, denied: 无耳廓牵拉痛, replies: 一碰}
          - {label: 听力变差, symptom: 听力下降, denied: 无听力下降, replies: 听不}
          - {label: 耳朵后面红肿, note: 耳后红肿, denied: 无耳后红肿}
      - id: trigger
        ask: 发病前有没有下面的情况？
        kind: several
        lasted: -1m
        choices:
          - {label: 感冒, symptom: 前驱感染, note: 起病前有感冒史}
          - {label: 耳朵进水或掏过耳朵, symptom: 耳道进水或挖耳, note: 有耳道进水或挖耳史, denied: 否认耳道进水及挖耳史, replies: 进水 游泳 掏}
          - {label: 塞过东西, note: 有耳道塞入异物史, age: 1y-}
    symptoms: 发热 鼻流涕 鼻塞 咳嗽 咽喉不适 头痛 呕吐
  - id: nosebleed
    name: 鼻出血
    label: 流鼻血
    concepts: 鼻流血
    words: 鼻(子|孔|腔)~(出|流)血=鼻出血
    onset: 第一次{}是多久以前？
    questions:
      - id: frequency
        ask: 多久流一次？
        choices: [只有这一次=仅1次, 一个月一两次=每月1～2次, 每周都有=每周均有, 几乎每天=几乎每日均有]
      - id: severity
        ask: 每次多久能止住？
        choices: [5分钟以内=5分钟内可止, 5到15分钟=5～15分钟可止, 超过15分钟=超过15分钟方止]
      - id: site
        ask: 是哪一侧？
        choices:
          - {label: 左侧, words: 左(边|侧|)鼻, replies: 左}
          - {label: 右侧, words: 右(边|侧|)鼻, replies: 右}
          - {label: 两侧都有, note: 双侧均有, replies: 两 都}
      - id: trigger
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 常抠鼻子, note: 有挖鼻习惯, denied: 无挖鼻习惯, words: (抠|挖)鼻}
          - {label: 鼻子被撞过, note: 有鼻部外伤, denied: 无鼻部外伤, replies: 撞 碰}
          - {label: 牙龈也出血, note: 伴牙龈出血, denied: 无牙龈出血, words: 牙龈~出血}
    symptoms: 易瘀青 瘀点 面色苍白 鼻腔干燥 鼻痒 鼻塞 发热
    common: family_bleeding
  - id: sleep
    name: 睡眠不安
    label: 睡不好
    concepts: 打鼾 张口呼吸 睡眠憋气
    minor: 睡眠障碍 盗汗 磨牙症 惊跳 枕秃
    subjects: 睡
    words: (夜惊|梦游|说梦话) <unwilling>睡=入睡困难 惊醒=易惊醒
    secondary: true
    questions:
      - id: character
        ask: 睡觉时有哪些情况？
        kind: several
        choices:
          - {label: 很难入睡, note: 入睡困难, unless: 打鼾 张口呼吸, replies: 难睡 睡不着}
          - {label: 夜里常醒, symptom: 夜醒, note: 夜间易醒, replies: 醒}
          - {label: 打呼噜, symptom: 打鼾, denied: 无打鼾}
          - {label: 张着嘴呼吸, symptom: 张口呼吸, denied: 无张口呼吸}
          - {label: 憋气或憋醒, symptom: 睡眠憋气, denied: 无睡眠中憋气}
          - {label: 出汗多, symptom: 盗汗}
      - id: frequency
        ask: 一周有几个晚上这样？
        choices:
          - {label: 偶尔, note: 偶有发生}
          - {label: 三四个晚上, note: 每周3～4晚, replies: 三四}
          - {label: 几乎每晚, note: 几乎每晚均有, words: 每(晚|天晚上), replies: 每天 天天}
          - {label: 只在感冒时, note: 仅感冒时出现, when: 打鼾 张口呼吸, replies: 感冒}
      - id: severity
        ask: 白天有没有受影响？
        age: 2y-
        choices: [{label: 没有影响, note: 白天不受影响, usual: true}, 白天犯困=白天困倦, 注意力差或脾气大=白天注意力差或易怒]
    symptoms: 鼻塞 鼻流涕 咳嗽 哭闹 瘙痒 腹胀
    common: feeding vitamin_d
