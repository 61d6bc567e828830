# Model-written, and not yet reviewed by a clinician. docs/history.md describes the format.
format: 1
version: "2026.12"
protocols:
  - id: rash
    name: 皮疹
    label: 起疹子
    tap: 皮疹
    concepts: 皮疹 疱疹 瘀点 瘙痒 局部红肿 尿布区发红 虫咬
    minor: 皮肤干燥 脱皮 皮损渗出 结痂 蜜黄色痂 易瘀青
    subjects: 皮肤 斑 痣 胎记
    words: (起|长|出)~(痘|红点|红斑|白斑|粉刺|小疙瘩)=皮疹 (脸上|身上|皮肤)~过敏
    follow: true
    questions:
      - id: site
        ask: 长在哪些地方？
        kind: several
        topic: 皮疹部位
        told_by: 全身皮疹 面部皮疹 躯干皮疹 手足皮疹 臀部皮疹 屈侧皮疹 尿布区发红
        choices:
          - {label: 头和脸, symptom: 面部皮疹, note: 见于头面部, replies: 脸 头}
          - {label: 前胸后背, symptom: 躯干皮疹, note: 见于躯干, replies: 胸 背 肚子}
          - {label: 胳膊和腿, note: 见于四肢, replies: 胳膊 腿 手臂}
          - {label: 手心脚心, symptom: 手足皮疹, note: 见于手或足, replies: 手 脚}
          - {label: 屁股, symptom: 臀部皮疹, note: 见于臀部}
          - {label: 全身都有, symptom: 全身皮疹, note: 遍及全身, replies: 全身 浑身}
      - id: character
        ask: 看起来是什么样的？
        topic: 皮疹形态
        told_by: 风团 疱疹 脓疱 瘀点
        choices:
          - {label: 小红点或小疙瘩, note: 为红色小点或丘疹, words: 小红(点|疙瘩|疹), replies: 红点 疙瘩}
          - {label: 成片的红斑, note: 为片状红斑, replies: 红斑 成片}
          - {label: 鼓起的风团，像蚊子包, symptom: 风团, note: 呈风团样}
          - {label: 小水疱, symptom: 疱疹, note: 为水疱, replies: 水泡}
          - {label: 干燥、粗糙起皮, symptom: 皮肤干燥, note: 皮肤干燥脱屑}
          - {label: 有脓头或黄痂, note: 有脓头或黄痂, replies: 脓}
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 痒，总想抓, symptom: 瘙痒, note: 伴瘙痒, denied: 无瘙痒}
          - {label: 消了又起, symptom: 皮疹时起时消, note: 时起时消}
          - {label: 越来越多, note: 逐渐增多, words: 越来越多}
          - {label: 流水, symptom: 皮损渗出, note: 有渗出, denied: 无渗出}
          - {label: 烧退以后才出的, symptom: 热退疹出, when: 发热}
      - id: trigger
        ask: 起疹前有没有下面的情况？
        kind: several
        denied: 未发现明显诱因
        choices:
          - {label: 吃了新的食物或海鲜, note: 起疹前进食新食物或海鲜, age: 4m-, replies: 虾 芒果 鸡蛋}
          - {label: 用了药, note: 起疹前曾用药, denied: 起疹前未用药, replies: 吃药}
          - {label: 被蚊虫叮咬, symptom: 虫咬, note: 有蚊虫叮咬史}
          - {label: 天热或捂着了, symptom: 受热后加重, note: 与受热有关, replies: 热 捂}
          - {label: 换了洗护用品或衣物, note: 起疹前更换洗护用品或衣物}
    symptoms: 发热 口唇肿胀 口腔疱疹 咽喉不适 眼红 咳嗽 腹痛 关节疼痛
    common: contacts atopy feeding
  - id: eye
    name: 眼部不适
    label: 眼睛红
    tap: 眼红
    concepts: 眼红 眼分泌物 眼痛 眼痒 视力下降 眼睑肿胀 眼睑硬结 斜视 流泪 白瞳
    minor: 揉眼睛 黑眼圈 畏光
    subjects: 眼
    words: (眼睑|眼袋|眼圈|眼下)~(黑|青)=眼周发黑 眼(睛|球|白|皮)~(血丝|斑|不舒服|异物)
    questions:
      - id: site
        ask: 是哪只眼睛？
        topic: 侧别
        choices:
          - {label: 左眼, words: 左眼, replies: 左}
          - {label: 右眼, words: 右眼, replies: 右}
          - {label: 两只都有, note: 双眼, words: 双眼 两(只|个)眼, replies: 两 都}
      - id: character
        ask: 眼屎是什么样的？
        when: 眼红 眼分泌物 流泪 眼痒 眼睑肿胀
        choices:
          - {label: 黄色、黏稠, note: 分泌物黄稠, words: 黄(色|)~眼屎 眼屎~黄, replies: 黄}
          - {label: 白色或像水, note: 分泌物色白或呈水样, replies: 白}
          - {label: 没有眼屎, note: 无分泌物, unless: 眼分泌物}
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 眼睛痒、总揉, symptom: 眼痒, denied: 无眼痒, replies: 痒 揉}
          - {label: 眼睛疼, symptom: 眼痛, denied: 无眼痛, replies: 疼}
          - {label: 怕光, symptom: 畏光, denied: 无畏光}
          - {label: 看东西模糊, symptom: 视力下降, denied: 无视物模糊, replies: 模糊}
          - {label: 眼皮肿, symptom: 眼睑肿胀, denied: 无眼睑肿胀}
          - {label: 撞到过或进了东西, note: 有眼部外伤或异物史, denied: 否认眼部外伤及异物史}
    symptoms: 发热 鼻流涕 打喷嚏 咳嗽 皮疹
    common: contacts atopy
  - id: urine
    name: 排尿异常
    label: 小便不正常
    concepts: 尿痛 尿频 血尿 遗尿 尿液浑浊 泡沫尿 日间尿失禁 尿量增多
    minor: 尿黄 尿量减少 多饮 水肿
    subjects: 小便 尿
    words: (尿急|尿不尽|尿不出)
    questions:
      - id: character
        ask: 小便时有没有这些情况？
        kind: several
        choices:
          - {label: 次数多, symptom: 尿频, denied: 无尿频}
          - {label: 疼或哭闹, symptom: 尿痛, denied: 无尿痛}
          - {label: 憋不住, note: 尿急, denied: 无尿急, age: 3y-}
          - {label: 白天尿裤子, symptom: 日间尿失禁}
          - {label: 夜里尿床, symptom: 遗尿}
      - id: colour
        ask: 尿是什么样的？
        choices:
          - {label: 和平时一样, note: 尿色如常, usual: true, replies: 清}
          - {label: 深黄, symptom: 尿黄, replies: 黄}
          - {label: 发红或像浓茶, symptom: 血尿, note: 尿色发红或呈茶色}
          - {label: 浑浊或有臭味, symptom: 尿液浑浊, note: 尿液浑浊或有异味}
          - {label: 泡沫多, symptom: 泡沫尿}
      - {id: frequency, ask: 白天大约多久尿一次？, when: 尿频, choices: [不到半小时=排尿间隔不足半小时, 一小时左右=约每小时排尿1次, 两小时以上=排尿间隔2小时以上]}
      - {id: nights, ask: 一周尿床几次？, when: 遗尿, kind: number, records: times, unit: 次, range: [0, 21], note: "每周遗尿{}次", label: "一周尿床{}次", words: 一周 每周}
      - {id: episodes, ask: 以前有过连续半年不尿床吗？, when: 遗尿, choices: [一直都尿床=自幼遗尿, 有过，最近又开始=曾有半年以上不遗尿]}
    symptoms: 发热 腹痛 腰痛 外阴红肿 水肿 多饮 体重减轻 便秘
  - id: genital
    name: 外阴不适
    label: 私处不舒服
    concepts: 外阴红肿 阴茎疼痛 外阴分泌物 睾丸疼痛 阴囊肿胀 外阴瘙痒 痛经
    subjects: 鸡鸡 包皮 外阴 私处 睾丸 蛋蛋
    words: (鸡鸡|包皮|龟头|阴茎|外阴|私处)~(红肿|发红|肿)=外阴红肿 包皮~(长|紧) (睾丸|蛋蛋)~(摸不到|一大一小|不一样)
    questions:
      - id: character
        ask: 有没有下面的情况？
        kind: several
        unless: 痛经
        choices:
          - {label: 红肿, symptom: 外阴红肿, denied: 无红肿}
          - {label: 有分泌物, symptom: 外阴分泌物, denied: 无分泌物}
          - {label: 小便时疼, symptom: 尿痛, denied: 无尿痛}
          - {label: 尿不出来, note: 排尿困难, denied: 能正常排尿}
          - {label: 蛋蛋疼, symptom: 睾丸疼痛, denied: 无睾丸疼痛, sex: male}
          - {label: 受过伤, note: 有局部外伤, denied: 无局部外伤}
      - {id: progress, ask: 和刚开始比怎么样？, choices: [在好转=较前好转, 差不多=较前无明显变化, 在加重=较前加重]}
    symptoms: 发热 尿频 腹痛 呕吐 腹股沟包块 肛周瘙痒
  - id: headache
    name: 头痛
    label: 头疼
    tap: 头痛
    concepts: 头痛 头晕
    questions:
      - id: site
        ask: 疼在哪里？
        when: 头痛
        topic: 头痛部位
        choices:
          - {label: 前额, note: 位于前额, words: (前额|额头)~(疼|痛), replies: 额头}
          - {label: 一侧, note: 位于一侧, replies: 左 右 一边}
          - {label: 太阳穴, note: 位于颞部, replies: 太阳穴}
          - {label: 后脑勺, note: 位于枕部, words: 后脑~(疼|痛), replies: 后面}
          - {label: 整个头或说不清, note: 为全头痛或部位不清}
      - id: frequency
        ask: 多久发作一次？
        choices: [这是第一次=为首次发作, 一个月几次=每月发作数次, 每周都有=每周均有发作, 每天都有=每日均有发作]
      - id: severity
        ask: 发作时还能照常活动吗？
        choices: [能照常活动=不影响活动, 要停下来休息=发作时需休息, 难受得哭=发作时难以忍受]
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 一跳一跳地疼, symptom: 搏动性头痛, note: 呈搏动性, when: 头痛}
          - {label: 夜里疼醒或早起最重, note: 夜间痛醒或晨起最重, denied: 无夜间痛醒及晨起加重, when: 头痛}
          - {label: 觉得天旋地转, note: 有旋转感, denied: 无旋转感, when: 头晕}
          - {label: 站起来时明显, note: 起立时明显, when: 头晕}
          - {label: 越来越重, note: 进行性加重, denied: 无进行性加重}
          - {label: 最近撞到过头, symptom: 头颅外伤, note: 近期有头部外伤, denied: 否认头部外伤}
    symptoms: 发热 呕吐 恶心 畏光 视力下降 鼻塞 头晕 肢体无力
    common: family
  - id: limb_pain
    name: 肢体疼痛
    label: 胳膊或腿疼
    concepts: 四肢疼痛 关节疼痛 跛行 拒绝行走 关节肿胀 上肢拒动 腰痛
    minor: 肌肉酸痛
    subjects: 胳膊 手腕 肩膀 腿 膝盖 脚
    questions:
      - id: site
        ask: 是哪个部位？
        kind: several
        unless: 腰痛 上肢拒动
        topic: 部位
        note: 位于{}
        choices:
          - {label: 胯部或大腿, note: 髋部或大腿, words: 大腿~(疼|痛)}
          - {label: 膝盖, note: 膝部, words: 膝(盖|关节)~(疼|痛)}
          - {label: 小腿, words: 小腿~(疼|痛)}
          - {label: 脚或脚踝, note: 足或踝部, words: 脚(踝|跟|腕)~(疼|痛)}
          - {label: 胳膊或手, note: 上肢, words: (胳膊|手臂|手腕)~(疼|痛)}
      - id: side
        ask: 是哪一边？
        choices:
          - {label: 左边, note: 左侧, words: 左(边|侧|)(腿|脚|手|膝|胳膊|大腿|小腿), replies: 左}
          - {label: 右边, note: 右侧, words: 右(边|侧|)(腿|脚|手|膝|胳膊|大腿|小腿), replies: 右}
          - {label: 两边都有, note: 双侧, words: (双|两条|两)腿, replies: 两 都}
      - id: timing
        ask: 什么时候明显？
        choices:
          - {label: 晚上，白天没事, note: 夜间明显，白天如常, replies: 夜里}
          - {label: 活动以后, note: 活动后明显, replies: 运动 走路 跑}
          - {label: 早上起来, note: 晨起明显, replies: 早上}
          - {label: 一直都这样, note: 持续存在, replies: 一直}
        told_by: 夜间下肢痛
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 走路一瘸一拐, symptom: 跛行, denied: 无跛行, unless: 上肢拒动, replies: 瘸}
          - {label: 关节肿, symptom: 关节肿胀, denied: 无关节肿胀, replies: 肿}
          - {label: 摔过、撞过或被拉过, symptom: 外伤, note: 有外伤或牵拉史, denied: 否认外伤史}
          - {label: 最近两三周感冒过, symptom: 前驱感染, note: 近2～3周有感冒史}
    symptoms: 发热 皮疹 易瘀青 面色苍白 体重减轻 肢体无力
  - id: lump
    name: 包块
    label: 摸到包块
    concepts: 肿块 淋巴结肿大 颈部包块 腹股沟包块 腮部肿胀 脐部膨出
    minor: 包块压痛
    words: (耳后|耳朵后面|下巴|脖子)~~(疙瘩|小包)=包块 (肿物|硬块|硬结|鼓包)=包块 (有|长|摸到)~(疙瘩|个包)=包块
    onset: 发现多久了？
    questions:
      - id: site
        ask: 长在哪里？
        told_by: 颈部包块 腹股沟包块 腮部肿胀 脐部膨出
        topic: 包块部位
        note: 位于{}
        choices:
          - {label: 脖子或下巴下面, note: 颈部或颌下, words: (脖子|颈部|下巴|颌下|颏下), replies: 下巴}
          - {label: 耳后或后脑勺, note: 耳后或枕部, words: 耳(朵|)后 后脑}
          - {label: 腋下, words: 腋(下|窝)}
          - {label: 大腿根, note: 腹股沟, words: 大腿根}
          - {label: 肚子上, note: 腹部}
          - {label: 其他地方, note: 其他部位}
      - id: size
        ask: 大约有多大？
        topic: 包块大小
        note: 约{}大小
        choices:
          - {label: 黄豆或更小, note: 黄豆或更小, words: (黄豆|绿豆|米粒)}
          - {label: 花生米, words: 花生(米|)(大|那么)}
          - {label: 鹌鹑蛋, words: 鹌鹑蛋}
          - {label: 鸡蛋或更大, note: 鸡蛋或更大}
      - id: character
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 一按就疼, symptom: 包块压痛, note: 有触痛, denied: 无触痛, replies: 疼, normal: 不(疼|痛)}
          - {label: 表面发红, note: 表面发红, denied: 表面不红, replies: 红}
          - {label: 推得动, note: 可推动, replies: 能动 会动 滑动}
          - {label: 在变大, note: 逐渐增大, denied: 无明显增大, words: 越来越大, replies: 变大}
          - {label: 哭或用力时鼓出来, note: 哭闹或用力时突出, when: 腹股沟包块 脐部膨出}
    symptoms: 发热 咽喉不适 前驱感染 皮疹 体重减轻 盗汗 呕吐
  - id: navel
    name: 脐部异常
    label: 肚脐不对劲
    age: -1y
    words: (肚脐|脐带|脐部)~(渗水|渗液|流水|流脓|出血|渗血|分泌物|不干|没干)=脐部渗出 (肚脐|脐带|脐部)~(红|肿|臭)=脐部异常 脐带~<not>(掉|脱落)=脐带未脱落
    questions:
      - id: features
        ask: 肚脐有没有下面的情况？
        kind: several
        choices:
          - {label: 周围皮肤红肿, note: 脐周红肿, denied: 脐周无红肿, replies: 红}
          - {label: 流脓, note: 有脓性分泌物, denied: 无脓性分泌物, replies: 脓}
          - {label: 有臭味, note: 有异味, denied: 无异味, replies: 臭}
          - {label: 出血, note: 有渗血, denied: 无渗血}
      - {id: cord, ask: 脐带掉了吗？, age: -3m, choices: [掉了=脐带已脱落, 还没掉=脐带未脱落]}
    symptoms: 发热 黄疸 腹胀 哭闹
    common: feeding birth
  - id: anus
    name: 肛周不适
    label: 屁股不舒服
    concepts: 肛周瘙痒 见白色线虫
    words: (屁眼|肛门|屁股|屁屁)~痒=肛周瘙痒 (屁眼|肛门)~(包|脓|肉)=肛周肿物
    questions:
      - id: features
        ask: 有没有下面的情况？
        kind: several
        choices:
          - {label: 夜里更明显, note: 夜间为著, replies: 晚上}
          - {label: 见到白色小虫, symptom: 见白色线虫, denied: 未见虫体, replies: 虫}
          - {label: 肛门周围红肿, symptom: 肛门红肿, denied: 无肛周红肿}
          - {label: 大便带血, symptom: 血便, denied: 无便血}
    symptoms: 便秘 腹泻 腹痛 发热 外阴瘙痒
    common: contacts
  - id: injury
    name: 外伤
    label: 受伤
    tap: 外伤
    concepts: 头颅外伤 外伤 扭伤 烫伤 咬伤 误吞异物
    words: (吞|咽)(了|下)~~(硬币|珠|扣子|玩具|核|异物)=误吞异物 崴=扭伤 (头|额头|后脑勺)~(磕|撞|着地)=头部外伤 (摔|跌|滚|掉)(下来|下床|倒|了一跤|伤)=摔伤 (磕|撞|夹|划|割|擦)(到|破|伤)=外伤
    onset: 是多久以前发生的？
    event: true
    questions:
      - {id: trigger, ask: 是怎么发生的？, kind: text, note: "经过：{}", topic: 经过, example: 例如：从半米高的床上摔到木地板上}
      - id: site
        ask: 伤在哪里？
        kind: several
        unless: 误吞异物 头颅外伤
        note: 伤及{}
        choices: [头=头部, 脸或嘴=面部或口唇, 胳膊或手=上肢, 腿或脚=下肢, 胸、肚子或后背=躯干]
      - id: character
        ask: 伤处现在怎么样？
        kind: several
        unless: 误吞异物
        choices:
          - {label: 肿了或青了, note: 局部肿胀或青紫, denied: 局部无肿胀青紫, words: (起|鼓|肿)了(个|一个)(大|)包, replies: 肿 青 包}
          - {label: 破皮或出血, note: 有破皮或出血, denied: 无破皮出血, replies: 破 血}
          - {label: 起了水疱, note: 局部起水疱, denied: 无水疱, when: 烫伤, replies: 泡}
          - {label: 不能站或不能走, note: 不能负重, denied: 能负重, when: 扭伤}
          - {label: 不敢动或变形, note: 活动受限或有畸形, denied: 无活动受限及畸形, unless: 头颅外伤 烫伤}
      - id: severity
        ask: 当时孩子是什么反应？
        when: 头颅外伤
        choices:
          - {label: 马上就哭了, note: 伤后即哭, words: (马上|立刻|当时)~哭, replies: 哭}
          - {label: 没哭，和平时一样, note: 伤后表现如常}
          - {label: 有一会儿叫不应, symptom: 昏迷, note: 伤后一度呼之不应}
    symptoms: 呕吐 嗜睡 头痛 哭闹
    without: past state
