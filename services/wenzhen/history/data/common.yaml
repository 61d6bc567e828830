# Model-written, and not yet reviewed by a clinician. docs/history.md describes the format.
format: 1
version: "2026.12"
protocols:
  - id: follow_up
    name: 复诊
    label: 复诊或体检
    subjects: 体检 儿保 指标 化验 检查 筛查 激素 基因 血铅
    words: (复查|复诊)=复诊 (看|看看|看下|看一下)~(报告|化验单|结果|片子)=咨询检查结果 (转氨酶|白细胞|血小板|心肌酶|血红蛋白|肝功)~(高|低|异常)
    secondary: true
    onset: null
    questions:
      - {id: reason, ask: 上次是因为什么看的病，或者这次想查什么？, kind: text, note: "就诊缘由：{}", example: 例如：两周前住过院，医生让复查}
      - id: progress
        ask: 孩子现在怎么样？
        choices:
          - {label: 没有不舒服, note: 目前无不适, usual: true, replies: 好了 正常 挺好}
          - {label: 比之前好, note: 较前好转, replies: 好转 好多了 好些}
          - {label: 和之前差不多, note: 较前无明显变化, replies: 差不多 没好 老样子}
          - {label: 比之前重, note: 较前加重, replies: 加重 严重}
    symptoms: 发热 咳嗽 呕吐 腹泻 皮疹
    common: weight feeding
  - id: advice
    name: 咨询
    label: 喂养、营养或疫苗咨询
    subjects: 钙 (缺|补)(铁|锌) 维生素 鱼肝油 微量元素 疫苗 预防针 辅食 奶粉 断奶
    secondary: true
    onset: null
    questions:
      - {id: reason, ask: 这次最想请医生帮忙解决什么？, kind: text, note: "家长希望了解：{}", label: "想了解{}"}
      - {id: supplements, ask: 现在每天在补什么？各吃多少？, kind: text, section: 个人史, note: "目前补充：{}", label: "在补{}", example: 例如：维生素D每天1粒, choices: [{label: 没有补, note: 未用营养补充剂, none: true}]}
    symptoms: 盗汗 睡眠障碍 便秘 腹泻 皮疹 面色苍白 体重不增
    common: feeding weight birth
    without: drugs
  - id: other
    name: 不适
    label: 其他
    onset: 这个情况有多久了？
    questions:
      - id: frequency
        ask: 是一直这样，还是有时才有？
        choices:
          - {label: 一直这样, note: 持续存在, replies: 一直}
          - {label: 有时才有, note: 间断出现, replies: 有时 偶尔}
          - {label: 只有过一次, note: 仅出现1次, replies: 一次}
      - id: progress
        ask: 和刚开始比怎么样？
        choices:
          - {label: 在好转, note: 较前好转, replies: 好转 好些 好多了}
          - {label: 差不多, note: 较前无明显变化, replies: 没变 一样}
          - {label: 在加重, note: 较前加重, replies: 加重 严重 越来越}
      - {id: trigger, ask: 您觉得可能和什么有关？, kind: text, note: "家长认为可能的诱因：{}", label: "可能和{}有关", choices: [{label: 想不到原因, note: 未发现明显诱因, none: true}]}
    symptoms: 发热 咳嗽 呕吐 腹泻 皮疹 体重减轻
common:
  - id: state
    stage: general
    ask: 和平时比，有没有这些变化？
    cues: 精神 吃饭 胃口 食欲 睡 小便 尿 大便
    kind: several
    choices:
      - {label: 精神变差, symptom: 精神软, note: 精神欠佳, denied: 精神可, replies: 蔫, normal: 精神~(好|可以|不错|还行|正常|尚可)}
      - {label: 吃得少了, symptom: 食欲不振, note: 食欲减退, denied: 食欲可, replies: 吃得少 吃的少, normal: (吃饭|吃奶|胃口|食欲|饮食)~(好|可以|不错|还行|正常) 能吃}
      - {label: 睡不安稳, symptom: 睡眠障碍, note: 睡眠欠佳, denied: 睡眠可, replies: 没睡好 睡(得|的)少, normal: (睡觉|睡眠|睡得|睡的)~(好|可以|不错|还行|正常|香) 能睡}
      - {label: 尿变少了, symptom: 尿量减少, note: 尿量减少, denied: 尿量无减少, replies: 尿少, normal: (小便|尿量|尿)~(正常|可以|还行)}
      - {label: 大便和平时不一样, note: 大便较平时有改变, denied: 大便如常, unless: 腹泻 稀便 便秘 大便干燥 血便 绿便 黑便 泡沫便 大便粘液 粥样便 陶土色便 大便含不消化物, normal: (大便|大小便|便便)(都|也|还|很|)(正常|可以)}
  - id: diet
    stage: general
    optional: true
    ask: 发病前有没有下面的情况？
    cues: 发病前 乱吃 吃什么 吃坏 着凉 受凉
    kind: several
    lasted: -1m
    denied: 否认饮食改变及受凉
    choices:
      - {label: 吃了生冷或不干净的东西, note: 起病前有生冷或不洁饮食, age: 6m-}
      - {label: 吃得太多或太油, note: 起病前进食过多或油腻, age: 1y-, replies: 吃多}
      - {label: 换了奶粉, note: 起病前更换奶粉, age: -3y, words: (换了|换过|刚换)~奶粉, replies: 换奶粉}
      - {label: 新加了辅食, note: 起病前新添辅食, age: 4m-18m, words: (刚|新)(加|添)~辅食, replies: 辅食}
      - {label: 着凉, note: 起病前受凉, words: (着|受)(了|)凉, replies: 冻}
  - id: chill
    stage: general
    optional: true
    ask: 发病前有没有着凉？
    cues: 凉 冻 吹
    lasted: -14d
    age: 1m-
    unless: 呕吐 腹泻 腹痛
    choices:
      - {label: 没有着凉, note: 起病前无受凉, none: true}
      - {label: 着凉了, note: 起病前受凉, replies: 受凉 冻}
  - {id: mothers_diet, stage: general, optional: true, ask: 喂母乳的话，妈妈最近的饮食或用药有变化吗？, kind: text, age: -7m, section: 个人史, note: "乳母饮食：{}", cues: 我 妈妈, choices: [{label: 没有变化, note: 乳母饮食无改变, none: true}]}
  - id: feeding
    stage: general
    optional: true
    ask: 孩子现在吃什么奶？
    cues: 母乳
    age: -1y
    section: 个人史
    topic: 喂养方式
    choices:
      - {label: 母乳, note: 母乳喂养, words: (纯|全|吃|喝|吃的|吃的是)母乳 母乳喂养}
      - {label: 奶粉, note: 配方奶喂养, words: (纯|全)奶粉 (奶粉|人工)喂养, replies: 配方奶}
      - {label: 母乳加奶粉, note: 混合喂养, words: 混合喂养 母乳(加|和|跟)奶粉, replies: 混合 都吃}
  - id: vitamin_d
    stage: general
    optional: true
    ask: 每天补维生素D吗？
    cues: 维生素 维d ad d3 伊可新 鱼肝油
    age: -3y
    section: 个人史
    label: 维生素D{}
    choices:
      - {label: 每天都补, note: 每日补充维生素D, replies: 每天 天天 一直}
      - {label: 有时补, note: 间断补充维生素D, replies: 有时 偶尔 隔天 想起来}
      - {label: 没有补, note: 未补充维生素D, none: true, replies: 没补 没吃}
  - {id: weight, stage: general, optional: true, ask: 孩子现在多重？, kind: number, records: weight, unit: 公斤, range: [0.5, 150], step: 0.1, example: 例如：12公斤}
  - id: drugs
    stage: care
    ask: 这次用过什么药吗？
    cues: (吃|喝|用|喂|抹|涂|擦|滴|贴)(了|过|的|着)
    kind: text
    records: drug
    topic: 用药情况
    note: 用药：{}
    example: 有的话请写药名
    choices:
      - {label: 没用过药, note: 未用药, none: true, words: <has_not>(吃|用|喂|服)(过|)(什么|任何|)药, replies: 没吃 没用 没喂}
      - {label: 布洛芬（美林）, note: 布洛芬, when: 发热 头痛 耳痛}
      - {label: 对乙酰氨基酚（泰诺林）, note: 对乙酰氨基酚, when: 发热 头痛 耳痛}
      - {label: 止咳化痰药, when: 咳嗽}
      - {label: 益生菌, when: 腹泻 稀便 便秘 腹胀 腹痛}
      - {label: 蒙脱石散, when: 腹泻 稀便}
      - {label: 口服补液盐, when: 腹泻 稀便 呕吐}
      - {label: 抗过敏药, when: 皮疹 瘙痒 打喷嚏 鼻痒}
  - id: drug_effect
    stage: care
    ask: 用药以后怎么样？
    label: 用药后{}
    cues: 效果 (吃|用)(完|药)(以|)后
    records: effect
    choices:
      - {label: 有好转, note: 用药后好转, replies: 好转 好些 好多了 好(一|了|)点 好了(一|)些 有效 有(点|)用 管用}
      - {label: 好一阵又反复, note: 用药后一度缓解，仍有反复, replies: 反复 又烧}
      - {label: 能退烧, note: 用药后体温可降, unlisted: true, replies: (能|可以|就)(退|降) (退|降)(下|了)}
      - {label: 没什么变化, note: 用药后无明显好转, words: <no_such>(效果|作用) 不管用 不见(效|好), replies: 没(什么|啥|)用 没好 没变化 效果(不|一般) 还是(那样|一样) 差不多}
      - {label: 更重了, note: 用药后加重, replies: 加重 更严重}
  - id: progress
    stage: care
    optional: true
    ask: 和刚生病时比，现在怎么样？
    choices:
      - {label: 比刚开始轻, note: 病情较起病时减轻}
      - {label: 和刚开始一样, note: 病情与起病时相仿}
      - {label: 比刚开始重, note: 病情较起病时加重, words: 越来越(重|厉害|严重)}
  - id: visits
    stage: care
    ask: 这次看过医生或做过检查吗？
    cues: 医院 医生 大夫 诊所 社区 门诊 检查 化验 (查|验|拍)(了|过)
    kind: text
    records: test
    topic: 外院就诊情况
    note: 就诊经过：{}
    example: 有的话请写医生怎么说、结果怎样
    choices:
      - {label: 还没看过医生, note: 此前未就诊, none: true, words: <has_not>(去|到|上)(过|)医院 <has_not>(去|带他|带她|)看(过|)医生, replies: 没看过 没看 没去 没查 直接~来 第一次(来|看)}
      - {label: 看过医生, note: 此前曾就诊, words: (去|到|在)(了|过|)~(医院|诊所|卫生院|社区)(看|检查|查)(了|过), replies: 看过 去过}
      - {label: 验过血, note: 曾验血}
      - {label: 拍过片子, note: 曾拍片, when: 咳嗽 喘息 外伤 跛行}
      - {label: 化验过大便, note: 曾化验大便, when: 腹泻 稀便 血便}
  - id: allergy
    stage: background
    ask: 对药物或食物过敏吗？
    cues: 过敏 (起|出|长)~疹 吃~(起|肿)过
    kind: text
    records: allergy
    section: 过敏史
    topic: 过敏史
    example: 有的话请写出来
    choices:
      - {label: 没有发现过敏, note: 否认药物及食物过敏史, none: true, replies: <has_not>发现(有|过|)(什么|)过敏}
      - 青霉素
      - 头孢
      - 牛奶
      - {label: 鸡蛋, age: 4m-}
  - id: past
    stage: background
    ask: 以前得过什么大病、住过院或做过手术吗？
    cues: 以前 之前 平时 从小 小时候 去年 大病 (得|生|做|有)过 手术 住(过|)院
    kind: text
    records: past
    section: 既往史
    topic: 既往史
    example: 有的话请写出来
    choices:
      - {label: 都没有, note: 否认重大疾病、住院及手术史, none: true}
      - {label: 平时很健康, note: 既往体健, usual: true, unlisted: true, words: (平时|以前|之前)(身体|)~(健康|挺好|很好) 身体~(健康|挺好|很好), replies: <has_not>(得过|生过|)(什么|啥|)(大|)病}
      - {label: 住过院, note: 有住院史, denied: 否认住院史, replies: 住院}
      - {label: 做过手术, note: 有手术史, denied: 否认手术史, replies: 手术}
      - {label: 发烧时抽搐过, note: 有发热时抽搐史, when: 发热, age: 3m-}
      - {label: 以前喘过, note: 有喘息史, when: 咳嗽, unless: 喘息, age: 3m-}
  - id: contacts
    stage: background
    optional: true
    ask: 身边最近有人生类似的病吗？
    cues: 家里 家人 身边 周围 别人 幼儿园 托班 学校 班(里|上) 同学 同桌 接触 哥 姐 弟 妹 爸 妈
    lasted: -1m
    records: contact
    told_by: 患病接触史
    section: 流行病学史
    topic: 接触史
    choices:
      - {label: 没有人生病, note: 否认类似患者接触史, none: true, replies: (身边|周围)(也|都|)没}
      - {label: 家里有人病了, note: 家中有类似患者, replies: 家里(人|)(也|)有}
      - {label: 幼儿园或学校里有, note: 幼儿园或学校有类似患者, age: 2y-, replies: (幼儿园|学校|班)(里|上|)(也|)有}
  - id: birth
    stage: background
    optional: true
    ask: 出生时有没有这些情况？
    cues: 出生 生下来 足月 早产 顺产 剖
    kind: several
    age: -3y
    section: 个人史
    topic: 出生史
    choices:
      - {label: 早产, note: 早产, denied: 非早产, words: 早产, normal: 足月}
      - {label: 出生体重不到5斤, note: 出生体重低于2500g, denied: 无低出生体重}
      - {label: 缺氧或抢救过, note: 出生时有缺氧或抢救史, denied: 无出生窒息抢救史, replies: 窒息}
  - id: vaccines
    stage: background
    optional: true
    ask: 疫苗方面有没有这些情况？
    kind: several
    cues: 疫苗 预防针
    age: -7y
    section: 个人史
    topic: 预防接种史
    choices:
      - {label: 有漏打的, note: 预防接种有漏种, denied: 按时预防接种, replies: 漏 没打全, normal: (疫苗|预防针)~(按时|都打|打全|齐|正常) 按时(打|接种)}
      - {label: 最近三天刚打过, note: 近3天内曾接种疫苗, words: (刚|今天|昨天|前天)~(打|接种)~(疫苗|预防针), replies: 刚打}
  - id: atopy
    stage: background
    optional: true
    ask: 孩子平时有这些情况吗？
    kind: several
    age: 2m-
    lasted: 7d-
    section: 既往史
    choices:
      - {label: 皮肤反复起痒疹, note: 有反复皮肤痒疹史, denied: 无反复皮肤痒疹史}
      - {label: 常打喷嚏或揉鼻子, note: 平素常打喷嚏或揉鼻, age: 1y-, unless: 打喷嚏 揉鼻子 鼻痒}
  - id: family_atopy
    stage: background
    optional: true
    ask: 父母或兄弟姐妹有过敏体质，或者常喘吗？
    records: family
    cues: 家里 家族 家人 父母 遗传 我们 爸 妈 舅 姨 叔 姑 爷 奶奶
    section: 家族史
    topic: 家族史
    label: "{}过敏或常喘"
    choices: [{label: 没有, note: 否认过敏及喘息家族史, none: true}, 有人=有过敏或喘息家族史]
  - id: family_heart
    stage: background
    optional: true
    ask: 家里有人年轻时心脏不好或突然去世吗？
    records: family
    cues: 家里 家族 家人 父母 遗传 我们 爸 妈 舅 姨 叔 姑 爷 奶奶
    section: 家族史
    topic: 家族史
    label: "{}年轻时心脏不好"
    choices: [{label: 没有, note: 否认早发心脏病及猝死家族史, none: true}, 有人=有早发心脏病或猝死家族史]
  - id: family_bleeding
    stage: background
    optional: true
    ask: 家里有人容易出血、出血难止吗？
    records: family
    cues: 家里 家族 家人 父母 遗传 我们 爸 妈 舅 姨 叔 姑 爷 奶奶
    section: 家族史
    topic: 家族史
    label: "{}容易出血"
    choices: [{label: 没有, note: 否认出血倾向家族史, none: true}, 有人=有出血倾向家族史]
  - id: family
    stage: background
    optional: true
    ask: 家里有人有过类似的情况吗？
    records: family
    cues: 家里 家族 家人 父母 遗传 我们 爸 妈 舅 姨 叔 姑 爷 奶奶
    section: 家族史
    topic: 家族史
    label: "{}类似的情况"
    choices: [{label: 没有, note: 否认家族中有类似情况, none: true}, 父母有=父母有类似情况, 其他亲属有=其他亲属有类似情况]
