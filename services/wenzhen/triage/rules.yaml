# Danger signs in children up to 14. A clinician must review this table before use.
# To change it, copy it and pass the copy with --rules. The ways in which parents word each sign are in
# patterns.yaml, which needs no clinical review. docs/triage.md explains both.
#
# A sign has:
#   name, term         its name in an alarm, and in the record if that differs
#   ask                the question when it is unsure: the words after 孩子有没有, or a whole question
#   label              its line in the list to tick, if shorter than `ask`
#   urgency, source    the level that it raises by itself (emergency: now; soon: today), and on whose authority
#   ages, sex          for whom it is listed or asked about unprompted; ages are in days
#   ask_when           other signs and numbers that lead to its question
#   findings           concepts that mean it; hint_findings only lead to its question
#   graded             有点 leads to the question        can_be_chronic     so does 经常, or two weeks of it
#   counts_when_over   so does 不…了                     suspicion_counts   好像 is enough for the alarm
#   accident           差点 means that it did not happen   lifelong  it counts though told as history
#   ask_order          among unsure signs of one level: first if minutes count, last if mild illnesses come close to it
#   examples           messages, by what they must lead to. `wenzhen-models bench triage` checks them
#
# A condition holds with `all` its signs, `count` (or one) of `any`, none of `unless`, and each number in its range.
format: 2

sources: # shown to the doctor beside each alarm
  nice_red: NICE NG143（5岁以下儿童发热）红色（高危）征象
  nice_amber: NICE NG143（5岁以下儿童发热）黄色（中危）征象
  imci_general: WHO IMCI 一般危险征象
  imci_severe: WHO IMCI 重症分类
  imci_infant: WHO IMCI 患病小婴儿
  imci_other: WHO IMCI 需门诊治疗的分类
  hfmd: 手足口病诊疗指南，重症早期识别
  accident: 意外与急症（本项目自定，无指南依据） # chosen by this project, as are the next two
  picture: 不可漏诊的疾病表现（本项目自定，无指南依据）
  caution: 预防性提示（本项目自定，无指南依据）

advice:
  emergency: 孩子有危险信号（{signs}）。请现在就带孩子去最近的医院急诊，或拨打120，不要在家观察或等待线上回复。
  soon: 孩子有需要留意的情况（{signs}）。请今天就带孩子去医院，让医生当面检查。
  routine: 以上信息不能代替医生当面检查。如果孩子不见好转，或您不放心，请带孩子就医。
  safety: "出现以下任何一种情况，请立即去急诊或拨打120：抽搐；叫不醒或没有反应；呼吸费力、嘴唇发紫；\
    不能吃奶喝水，或吃什么吐什么；皮疹按压不褪色；脖子发硬或囟门鼓起；不满3个月的宝宝发烧；\
    误食、呛噎、烫伤、头部受伤或出血不止。"
  if_yes: 如果是这样，请马上去急诊或拨打120。

waiting_room_advice:
  emergency: 孩子有危险信号（{signs}）。请现在就告诉分诊台的护士或身边的医护人员，不要继续排队等候。
  soon: 孩子有需要留意的情况（{signs}）。请告诉分诊台的护士，看诊时也请先告诉医生。
  routine: 以上信息不能代替医生当面检查。请在候诊区等候叫号。
  safety: "候诊时如果出现以下任何一种情况，请立即告诉护士：抽搐；叫不醒或没有反应；呼吸费力、嘴唇发紫；\
    不停呕吐；皮疹按压不褪色；疼痛突然加重；不满3个月的宝宝发烧。"
  if_yes: 如果是这样，请马上告诉护士。

signs:
  # ---- Brain and consciousness
  convulsion:
    {name: 抽搐或惊厥, term: 抽搐, urgency: emergency, ask_order: first, source: imci_general, findings: 抽搐 惊厥 热惊厥, hint_findings: 双眼上翻 肢体强直,
     ask: 在这次生病中抽搐过（手脚抽动或僵硬、两眼上翻、叫不应）, label: 这次生病抽搐过,
     counts_when_over: true, can_be_chronic: true,
     examples: {emergency: 五分钟以前抽搐了 两眼上翻，口吐白沫, ask: 好像抽了一下, routine: 去年高热惊厥过一次}}
  unrousable:
    {name: 叫不醒或反应很差, term: 意识障碍, urgency: emergency, ask_order: first, source: imci_general,
     findings: 昏迷 晕厥, hint_findings: 嗜睡, can_be_chronic: true,
     ask: 很难叫醒，或者叫他、逗他都没反应, label: 很难叫醒，或没有反应,
     ask_when: [{all: fever cold_limbs, any: less_active listless}, {all: no_urine, any: diarrhoea vomiting},
                {all: listless, any: dehydration pallor}, {all: listless, age_days: {below: 90}}],
     examples: {emergency: 怎么叫都叫不醒, ask: 今天迷迷糊糊的 从小尿床，喊都喊不醒, routine: 睡得多，但一叫就醒}}
  looks_gravely_ill:
    {name: 医护人员认为病情危重, urgency: emergency, source: nice_red,
     ask: 刚被医生或护士看过，说病得很重、要马上送急诊,
     examples: {emergency: 诊所医生让打120, routine: 医生说如果加重就去急诊}}
  abnormal_cry:
    {name: 哭声微弱、尖锐或哭闹不止, term: 哭声异常, urgency: emergency, source: nice_red, hint_findings: 难以安抚,
     ask: 哭声很弱或很尖，或者已经连着哭了两三个小时、怎么都哄不住, label: 哭声很弱、很尖，或几个小时哄不住,
     ages: {below: 1095}, ask_order: last, graded: true, can_be_chronic: true,
     examples: {emergency: 哭声很弱，像小猫, ask: 宝宝哭闹不止 每天傍晚哭两三个小时,
                routine: 晚上爱哭，抱起来就好 昨晚哭了半个钟头，今天不哭了}}
  bulging_fontanelle:
    {name: 囟门鼓起, term: 前囟隆起, urgency: emergency, source: nice_red, findings: 前囟隆起,
     ask: 头顶的囟门在不哭时也鼓起来, label: 不哭时囟门也鼓起, ages: {below: 540}, can_be_chronic: true,
     examples: {emergency: 发烧，囟门鼓起来了, routine: 囟门是平的}}
  stiff_neck:
    {name: 脖子僵硬, term: 颈强直, urgency: emergency, source: nice_red, findings: 颈强直,
     ask: 脖子发硬、低不下头, ages: {at_least: 540, or_unknown: true}, can_be_chronic: true,
     ask_when: [{all: fever headache vomiting}],
     examples: {emergency: 发烧头疼，脖子僵硬, ask: 8岁，发烧，头疼，吐了两次, routine: 脖子上有个硬疙瘩}}
  focal_signs:
    {name: 肢体瘫痪、口角歪斜或言语不清, term: 局灶性神经体征, urgency: emergency, source: nice_red,
     ask: 突然一边手脚动不了、嘴歪或说不清话, can_be_chronic: true,
     examples: {emergency: 突然右边手脚动不了, ask: 今天走路不稳}}
  raised_pressure:
    {name: 剧烈头痛伴呕吐或视物异常, urgency: emergency, source: picture,
     ask: 头疼得受不了，同时反复呕吐或看东西重影, label: 头疼得受不了，还反复呕吐, ages: {at_least: 1095, or_unknown: true},
     ask_when: [{all: severe_pain headache vomiting}],
     examples: {ask: 10岁，头疼得厉害，吐了, routine: 10岁，写作业久了头疼}}
  mastoid_swelling:
    {name: 耳后肿痛, urgency: emergency, source: imci_severe, can_be_chronic: true,
     ask: 耳朵后面的骨头红肿、一按就疼（不是能推动的小疙瘩）, label: 耳朵后面红肿、一按就疼,
     examples: {emergency: 中耳炎，耳朵后面又红又肿, ask: 耳朵后面肿，有个小疙瘩, routine: 耳朵后面有个小疙瘩，能推动}}
  self_harm:
    {name: 自伤或轻生念头, urgency: emergency, source: caution, suspicion_counts: true, counts_when_over: true,
     ask: 最近伤害过自己，或说过不想活了,
     examples: {emergency: 13岁，今天割腕了, ask: 女儿说活着没意思}}

  # ---- Breathing, colour and heart
  breathing_difficulty:
    {name: 呼吸困难, urgency: emergency, ask_order: first, source: imci_severe, findings: 呼吸困难, graded: true, can_be_chronic: true,
     ask: 孩子现在是不是呼吸很费力、喘不上气（不只是鼻子堵）？, label: 呼吸很费力、喘不上气,
     ask_when: [{all: fast_breathing, any: wheeze crackles listless poor_feeding pallor}, {all: wheeze, any: listless poor_feeding}],
     examples: {emergency: 喘不上气, ask: 鼻塞，晚上呼吸困难 经常觉得上不来气 两岁，又咳又喘，没精神, routine: 咳嗽，没有呼吸困难}}
  apnoea:
    {name: 呼吸暂停或窒息, urgency: emergency, ask_order: first, source: accident, counts_when_over: true, can_be_chronic: true,
     ask: 这两天呼吸停住过，同时脸色发青或身子发软, label: 呼吸停住过，脸色发青,
     examples: {emergency: 刚才呼吸停了十几秒, ask: 睡觉打呼噜，有呼吸暂停}}
  chest_indrawing:
    {name: 吸气时胸壁凹陷, term: 吸气性凹陷, urgency: emergency, ask_order: first, source: imci_severe, findings: 肋间凹陷,
     ask: 吸气时肋骨之间或胸口往里凹, label: 吸气时胸口、肋间往里凹, can_be_chronic: true,
     examples: {emergency: 吸气的时候肋骨往里凹, routine: 天生漏斗胸，胸口凹进去}}
  grunting:
    {name: 呼气呻吟, urgency: emergency, source: nice_red, ask: 每次呼气都发出呻吟声, graded: true,
     examples: {emergency: 每次呼气都哼一声}}
  stridor:
    {name: 安静时喉鸣, urgency: emergency, ask_order: first, source: imci_severe, hint_findings: 喉鸣 犬吠样咳嗽, can_be_chronic: true,
     ask: 安静时吸气也有很响、很尖的声音，而且很费力, label: 安静时吸气也有很尖的响声,
     examples: {emergency: 不哭的时候也有喉鸣, ask: 咳嗽像小狗叫}}
  cannot_swallow:
    {name: 咽不下口水或张不开嘴, urgency: emergency, source: picture, ages: {at_least: 365, or_unknown: true},
     ask: 口水都咽不下去，或者嘴张不开,
     examples: {emergency: 高烧嗓子疼，口水都咽不下去, routine: 长牙，老流口水}}
  cyanosis:
    {name: 嘴唇或皮肤青紫, term: 发绀, urgency: emergency, ask_order: first, source: nice_red, findings: 口周发青,
     ask: 孩子现在嘴唇或舌头是不是发紫、发青？, label: 嘴唇发紫、发青, graded: true, can_be_chronic: true,
     examples: {emergency: 嘴唇发紫, ask: 嘴唇有点发紫 吃葡萄嘴唇发紫了, routine: 吃了桑葚嘴唇紫了}}
  ashen:
    {name: 皮肤发灰、发花或极度苍白, urgency: emergency, source: nice_red, can_be_chronic: true,
     ask: 脸色发灰、毫无血色，或皮肤出现花纹, label: 脸色发灰，或皮肤发花,
     examples: {emergency: 脸色发灰 身上出现大理石样花纹, routine: 嘴里有一块块白的像奶块擦不掉}}
  chest_pain:
    {name: 胸痛, urgency: soon, source: caution, findings: 胸痛, ask: 说胸口疼,
     examples: {routine: 7岁胸部有硬块一碰就疼}}
  heart_warning:
    {name: 剧烈胸痛，或胸痛心慌伴气促、面色差, urgency: emergency, source: picture,
     ask: 孩子现在是不是胸口疼得厉害，或者胸闷心慌，同时喘不上气、脸色发白或要晕倒？,
     label: 胸口疼得厉害，或心慌得要晕倒, ask_when: [{any: chest_pain palpitations}],
     examples: {emergency: 突然胸口剧痛, ask: 10岁，说胸口疼 感冒一周后胸闷心慌}}

  # ---- Feeding, belly and water
  unable_to_drink:
    {name: 不能吃奶或喝水, term: 不能进食进水, urgency: emergency, source: imci_general, graded: true, can_be_chronic: true,
     ask: 孩子是不是奶和水都完全喂不进去？, label: 完全喝不进水或奶,
     ask_when: [{all: poor_feeding, any: listless no_urine dehydration}, {all: poor_feeding vomiting diarrhoea}],
     examples: {emergency: 一口水都喝不进去, ask: 五个月，不肯吃奶 八个月，奶量少了一半，没精神, routine: 不爱吃饭，喝水还可以}}
  vomits_everything:
    {name: 吃什么吐什么, term: 进食进水即吐, urgency: emergency, source: imci_general, hint_findings: 喷射性呕吐,
     ask: 吃什么吐什么，连水都留不住, label: 吃什么吐什么，水也留不住, can_be_chronic: true,
     examples: {emergency: 喝水都吐, ask: 今天吐了十几次, routine: 药太苦，一喂就吐}}
  green_vomit:
    {name: 呕吐绿色液体, term: 胆汁性呕吐, urgency: emergency, source: caution, findings: 胆汁性呕吐, ask: 吐出绿色的东西,
     examples: {emergency: 吐出来的是绿色的水, routine: 吐了一次，吐的是奶}}
  bowel_emergency:
    {name: 果酱样大便, urgency: emergency, source: picture, findings: 果酱样便, ask: 拉暗红色、果酱一样的大便, label: 大便像暗红色的果酱,
     ages: {below: 1825, or_unknown: true}, examples: {emergency: 拉了果酱一样的大便}}
  intussusception:
    {name: 阵发性哭闹伴呕吐或面色苍白, urgency: emergency, source: picture, hint_findings: 哭时蜷腿, ages: {at_least: 60, below: 1460, or_unknown: true},
     ask: 每隔十几分钟就突然大哭一阵，同时呕吐、脸色发白或大便带血, label: 一阵阵大哭，还呕吐或脸色发白,
     ask_when: [{all: crying_in_bouts}, {all: blood_in_stool, any: crying vomiting}],
     examples: {ask: 8个月，阵发性哭闹}}
  acute_abdomen:
    {name: 剧烈腹痛或腹部发硬, urgency: emergency, source: picture,
     ask: 肚子疼得直不起腰、不让碰，或者肚子又胀又硬, label: 肚子疼得不让碰，或又胀又硬, can_be_chronic: true,
     ask_when: [{all: belly_pain, any: severe_pain right_lower_pain}, {all: distension vomiting no_stool}],
     examples: {emergency: 肚子疼，硬得像木板, ask: 肚子疼得厉害, routine: 肚脐周围偶尔疼}}
  strangulated_hernia:
    {name: 腹股沟包块不能回纳, urgency: emergency, source: picture, findings: 嵌顿疝, can_be_chronic: true,
     ask: 大腿根或阴囊鼓起硬包，推不回去, label: 大腿根鼓起硬包，推不回去,
     ask_when: [{all: hernia, any: vomiting crying belly_pain}],
     examples: {emergency: 1岁大腿根鼓了个包推不回去，硬硬的，还吐了, ask: 有疝气，今天吐了, routine: 有疝气，躺下就回去了}}
  testicular_pain:
    {name: 睾丸突然肿痛, urgency: emergency, source: picture, findings: 睾丸疼痛 睾丸扭转, sex: male, can_be_chronic: true,
     ask: 这一两天突然睾丸（蛋蛋）疼或红肿, label: 男孩睾丸突然疼或肿,
     examples: {emergency: 12岁男孩突然左边蛋蛋疼，肿了, ask: 阴囊肿了}}
  ketoacidosis:
    {name: 多饮多尿伴呕吐、深大呼吸或精神差, urgency: emergency, source: picture, findings: 呼气烂苹果味,
     ask: 呼吸又深又快、呕吐、肚子疼，或者昏昏欲睡, ask_when: [{all: diabetes}, {all: thirst, any: much_urine weight_loss}],
     examples: {emergency: 呼气有烂苹果味, ask: 最近特别能喝水，尿也多}}
  slow_skin_pinch:
    {name: 皮肤弹性差或重度脱水, urgency: emergency, source: nice_red, ask: 肚子上的皮肤捏起来后很久才弹回去,
     examples: {emergency: 肚皮捏起来半天才回去}}

  # ---- Skin
  non_blanching_rash:
    {name: 皮疹按压不褪色, term: 压之不褪色的皮疹, urgency: emergency, source: nice_red, findings: 皮疹压之不褪色, can_be_chronic: true,
     ask: 新出的红点或紫斑，按下去不褪色, label: 红点或紫斑按下去不褪色,
     examples: {emergency: 疹子按下去不褪色, routine: 没有，疹子按下去会褪色}}
  yellow_palms:
    {name: 黄疸累及手心脚心, urgency: emergency, source: imci_infant, ask: 黄到了手心或脚心, ages: {below: 180, or_unknown: true},
     examples: {emergency: 黄疸，手心脚心都黄了, routine: 橘子吃多了手心黄}}
  skin_loss:
    {name: 皮肤大片起疱或剥脱, urgency: emergency, source: picture, can_be_chronic: true,
     ask: 皮肤大片起水疱、一碰就掉皮，或者嘴唇和眼睛同时溃烂, examples: {ask: 发烧，全身大片脱皮, routine: 手指头脱皮}}
  early_jaundice:
    {name: 出生24小时内出现黄疸, urgency: emergency, source: imci_infant, can_be_chronic: true,
     ask: 孩子是不是出生不到24小时就发黄，现在还没退？,
     examples: {emergency: 出生当天就黄了, routine: 出生第三天开始黄}}

  # ---- Accidents
  poisoning:
    {name: 误服药物、毒物或被毒物咬伤, urgency: emergency, ask_order: first, source: accident, accident: true, suspicion_counts: true,
     ask: 这两天误吃、误喝了药物或有毒的东西，或药吃过了量,
     examples: {emergency: 偷吃了奶奶的降压药 好像喝了消毒液,
                routine: 7岁咳嗽，自己在家吃了点头孢 吃了一片氯雷他定，抹了炉甘石}}
  swallowed_object:
    {name: 吞下电池、磁铁或其他异物, urgency: emergency, ask_order: first, source: accident, hint_findings: 误吞异物, accident: true, suspicion_counts: true,
     ask: 吞下电池、磁铁或别的异物，还没让医生看过,
     examples: {emergency: 两个小时以前吞了一颗纽扣电池, routine: 差点吞了电池}}
  choking:
    {name: 异物卡喉或呛入气道, urgency: emergency, ask_order: first, source: accident, findings: 气管支气管异物,
     ask: 被食物或别的东西卡住、呛到，之后一直咳或喘, accident: true, suspicion_counts: true, can_be_chronic: true,
     examples: {emergency: 花生呛到气管里了, routine: 嗓子里像有痰卡着}}
  head_injury:
    {name: 头部受伤或从高处跌落, term: 头部外伤或高处跌落, urgency: emergency, source: accident, hint_findings: 头颅外伤,
     ask: 这两天重重撞到头、从高处摔下，或摔后呕吐、犯困, label: 撞到头后呕吐、犯困，或从高处摔下,
     accident: true, graded: true, can_be_chronic: true, ask_when: [{all: fall, any: vomiting listless headache}],
     examples: {emergency: 一小时以前从二楼摔下来，吐了三次, ask: 轻轻磕到了额头 下午骑车摔了，精神不好}}
  burn:
    {name: 烧伤、烫伤或触电, urgency: emergency, source: accident, findings: 烫伤,
     ask: 刚被电到，或烧伤、烫伤后起了泡、破了皮, accident: true, graded: true, can_be_chronic: true,
     examples: {emergency: 被开水烫了，起了一大片泡, routine: 身上摸着很烫}}
  drowning:
    {name: 溺水或中暑, urgency: emergency, ask_order: first, source: accident, accident: true, ask: 溺水，或在高温下中暑,
     examples: {emergency: 掉进池塘，刚捞上来}}
  anaphylaxis:
    {name: 严重过敏反应, urgency: emergency, ask_order: first, source: accident, hint_findings: 口唇肿胀, graded: true, can_be_chronic: true,
     ask: 突然嘴唇、舌头肿起来，或者喉咙发紧, label: 嘴唇、舌头突然肿，或喉咙发紧,
     examples: {emergency: 吃了虾以后嘴唇舌头都肿了, routine: 对鸡蛋过敏}}
  heavy_bleeding:
    {name: 大量出血或出血不止, urgency: emergency, ask_order: first, source: accident, hint_findings: 呕血 咯血, can_be_chronic: true,
     ask: 孩子现在是不是流血止不住，或者吐血、大量便血？, label: 按压10分钟还止不住血,
     examples: {emergency: 鼻血止不住, routine: 流鼻血，很快就止住了}}
  serious_injury:
    {name: 骨折变形、伤肢发凉或眼外伤, urgency: emergency, source: accident, accident: true,
     ask: 受伤的手脚变形、发凉发麻，或者眼球受了伤、溅进化学品, label: 伤处变形、发凉，或眼球受伤,
     examples: {emergency: 摔了一跤，胳膊变形了 筷子戳到眼睛了}}
  trunk_injury:
    {name: 颈、胸、腹或脊背严重受伤, urgency: emergency, source: accident, accident: true,
     ask: 脖子、胸口、肚子或后背被重重撞到、压到或刺伤，之后疼得厉害、手脚发麻或尿血, label: 脖子、胸腹或后背受了重伤,
     examples: {emergency: 剪刀扎进了肚子, ask: 肚子被踢了一脚}}

  # ---- To be seen today
  fast_breathing:
    {name: 呼吸增快或鼻翼扇动, term: 气促, urgency: soon, source: imci_other, findings: 呼吸急促 呼吸深快,
     ask: 安静时呼吸明显比平时快, examples: {soon: 两岁，咳嗽，呼吸很快}}
  crackles:
    {name: 肺部湿啰音, urgency: soon, source: nice_amber, findings: 肺部湿啰音, ask: 被医生听出肺里有湿啰音, examples: {soon: 诊所听了说有湿啰音}}
  blood_in_stool: # IMCI sends a young infant with any blood to hospital. A streak is common, so this stays at today.
    {name: 大便带血, term: 便血, urgency: soon, source: imci_other, findings: 血便 脓血便 大便带血丝 黑便, ask: 大便带血,
     examples: {soon: 拉肚子，大便带血}}
  pale_stool:
    {name: 大便灰白, urgency: soon, source: picture, findings: 陶土色便, ask: 大便发白，像陶土一样, examples: {soon: 大便是陶土色的}}
  poor_feeding:
    {name: 吃奶或喝水明显减少, urgency: soon, source: nice_amber, ask: 吃奶、喝水比平时少一半以上, graded: true,
     examples: {soon: 八个月，奶量少了一半}}
  less_urine:
    {name: 尿量减少, urgency: soon, source: nice_amber, findings: 尿量减少, ask: 尿比平时少很多, examples: {soon: 拉肚子，尿少}}
  no_urine:
    {name: 长时间无尿, urgency: soon, source: nice_amber, ask: 8小时以上没有尿, examples: {soon: 十个小时没有尿了}}
  no_tears:
    {name: 哭时无泪或口唇干燥, urgency: soon, source: nice_amber, ask: 哭的时候没有眼泪, examples: {soon: 哭的时候没有眼泪}}
  sunken_eyes:
    {name: 眼窝或囟门凹陷, urgency: soon, source: imci_other, ask: 眼窝明显凹下去, examples: {soon: 拉肚子，眼窝凹下去了}}
  dehydration:
    {name: 脱水, urgency: soon, source: imci_other, findings: 脱水, ask: 脱水的表现（尿少、口干、哭时没有眼泪）,
     examples: {soon: 拉得脱水了}}
  pallor:
    {name: 面色苍白, urgency: soon, source: nice_amber, findings: 面色苍白, ask: 脸色比平时苍白很多, examples: {soon: 脸色苍白}}
  slow_refill:
    {name: 毛细血管再充盈慢, urgency: soon, source: nice_amber, ask: 指甲按白后，过3秒还不变红,
     examples: {soon: 指甲按下去半天才变红}}
  rigors:
    {name: 寒战, urgency: soon, source: nice_amber, findings: 寒战, ask: 冷得全身发抖, examples: {soon: 三岁，发烧打寒战}}
  long_fever:
    {name: 发热5天或更久, urgency: soon, source: nice_amber, ask: 已经发烧5天或更久,
     ask_when: [{all: fever rash red_eyes, duration_days: {at_least: 5}, fever_days: {below: 0, or_unknown: true}}]}
  limb_swelling:
    {name: 肢体或关节肿胀，或不肯走路、不肯用手, urgency: soon, source: nice_amber, findings: 关节肿胀 拒绝行走 上肢拒动, ask: 关节肿起来，或者不肯走路、不肯用一只手,
     examples: {soon: 两岁，发烧，右膝盖肿了，不肯走路}}
  infected_navel:
    {name: 脐部红肿或流脓, urgency: soon, source: imci_infant, hint_findings: 脐部渗液, ask: 肚脐红肿、流脓或发臭,
     examples: {soon: 宝宝二十天，肚脐红肿流脓, ask: 新生儿肚脐有点渗水}}
  right_lower_pain:
    {name: 右下腹痛, urgency: soon, source: picture, findings: 右下腹痛, ask: 右下腹疼}
  severe_pain:
    {name: 剧烈腹痛或头痛, urgency: soon, source: caution, ask: 肚子或头疼得受不了, examples: {soon: 头疼得厉害}}
  injury:
    {name: 动物咬伤、疑似骨折或鱼刺卡喉, urgency: soon, source: accident, accident: true,
     ask: 被动物咬伤抓伤、疑似骨折或卡了鱼刺, examples: {soon: 被狗咬了}}
  swollen_eye:
    {name: 眼周红肿、睁不开, urgency: soon, source: caution, ask: 眼睛周围又红又肿、睁不开, examples: {soon: 左眼肿得睁不开}}
  white_pupil:
    {name: 瞳孔发白或有白色反光, term: 白瞳, urgency: soon, source: picture, findings: 白瞳, ask: 黑眼珠中间（瞳孔）发白，或有白色反光,
     examples: {soon: 1岁半，晚上拍照发现一只眼睛瞳孔发白反光 黑眼珠中间有个白点 晚上眼睛像猫眼一样反光 瞳孔里有黄白色的反光,
                routine: 瞳孔没有发白 拍照有红眼 黑眼珠旁边的眼白有点红}}
  draining_ear:
    {name: 耳流脓, urgency: soon, source: imci_other, findings: 耳流脓, ask: 耳朵里流脓, examples: {soon: 两岁，耳朵流脓}}
  kidney_signs:
    {name: 血尿或水肿, urgency: soon, source: caution, findings: 血尿, ask: 尿是红色或酱油色，或者两只脚、全身浮肿,
     examples: {soon: 尿是酱油色的 两只脚都浮肿}}

  # ---- Signs that count only with others, or choose the list to tick
  fever: {name: 发热, ask: 在这次生病中发过烧, counts_when_over: true, from_temperature_c: 38,
          findings: 发热 低热 中等度热 高热 反复发热 持续发热}
  fall: {name: 摔倒或碰撞, ask: 这两天摔倒或被撞到, accident: true}
  cold_body: {name: 身体冰凉, ask: 身上冰凉、捂不热}
  cold_limbs: {name: 手脚冰凉, ask: 手脚冰凉、捂不热, findings: 四肢厥冷}
  not_moving: {name: 活动明显减少, ask: 不碰就不动，或者完全不动}
  less_active: {name: 不笑、不爱玩, ask: 退烧后也不笑、不玩}
  listless: {name: 精神差, ask: 精神比平时差很多, graded: true, findings: 精神软 嗜睡}
  hfmd: {name: 手足口病, ask: 得手足口病，或手、脚、嘴里都起疱疹, findings: 手足口病}
  hfmd_warning: {name: 惊跳、肢体抖动无力或出冷汗, findings: 惊跳, ask: 频繁惊跳、手脚发抖、站不稳、出冷汗、反复呕吐，或高烧吃药也不退,
                 ask_when: [{all: hfmd, any: vomiting headache cold_limbs}, {all: hfmd, temperature_c: {at_least: 39.1}}]}
  measles: {name: 麻疹, ask: 得麻疹, findings: 麻疹}
  measles_warning: {name: 角膜混浊或口腔大片溃疡, ask: 黑眼珠变浑浊，或嘴里有又深又大的溃疡}
  low_immunity: {name: 免疫功能低下, ask: 在化疗、长期吃激素或免疫抑制剂，或有免疫缺陷}
  projectile_vomiting: {name: 喷射性呕吐, ask: 像喷泉一样吐出来, findings: 喷射性呕吐}
  eye_pus: {name: 眼部流脓, ask: 眼睛流脓}
  newborn: {name: 新生儿, ask: 孩子是不是还没满月？, implies_age_days: 14}
  young_infant: {name: 不满3个月, ask: 孩子是不是出生还不满3个月？, implies_age_days: 75, ages: {below: 90}}
  jaundice: {name: 黄疸, ask: 皮肤或眼白发黄, findings: 黄疸 眼发黄 新生儿黄疸}
  deepening_jaundice: {name: 黄疸加深, ask: 皮肤一天比一天黄}
  barking_cough: {name: 犬吠样咳嗽, ask: 咳嗽像小狗叫, findings: 犬吠样咳嗽}
  noisy_breath_in: {name: 哭闹或活动时喉鸣, ask: 哭闹或活动时，吸气有很粗或很尖的响声, findings: 喉鸣}
  asthma: {name: 哮喘, ask: 被诊断过哮喘, findings: 哮喘, lifelong: true}
  wheeze: {name: 喘息, ask: 在喘，或呼气时有咝咝声, findings: 喘息 反复喘息}
  diarrhoea: {name: 腹泻, ask: 拉肚子, findings: 腹泻 稀便 水样便}
  vomiting: {name: 呕吐, ask: 呕吐, findings: 呕吐}
  cough: {name: 咳嗽或喘息, ask: 咳嗽或喘, findings: 咳嗽 干咳 咳痰 喘息 痰鸣音 犬吠样咳嗽}
  rash: {name: 皮疹, ask: 出疹子, findings: 皮疹 疱疹 风团 荨麻疹}
  purpura: {name: 皮肤出血点或紫斑, ask: 针尖样的出血点或紫色斑点, findings: 瘀点 下肢紫癜}
  bruising: {name: 瘀青, ask: 身上有瘀青, findings: 易瘀青}
  knock: {name: 磕碰或扎针, ask: 在瘀青的地方磕碰过或扎过针, lifelong: true}
  limb_pain: {name: 肢体疼痛, ask: 胳膊或腿疼, findings: 四肢疼痛 关节疼痛 跛行}
  pustules: {name: 皮肤脓疱, ask: 皮肤上长脓疱, findings: 脓疱}
  headache: {name: 头痛, ask: 头疼, findings: 头痛}
  belly_pain: {name: 腹痛, ask: 肚子疼, findings: 腹痛 上腹痛 脐周痛 下腹痛 右下腹痛}
  distension: {name: 腹胀, ask: 肚子胀, findings: 腹胀}
  no_stool: {name: 停止排便排气, ask: 不拉大便，也不放屁}
  crying: {name: 哭闹, ask: 比平时哭闹得多, findings: 哭闹}
  crying_in_bouts: {name: 阵发性哭闹, ask: 每隔十几分钟就突然大哭一阵, can_be_chronic: true, findings: 阵发性哭闹}
  hernia: {name: 腹股沟包块, ask: 疝气，或大腿根鼓包, findings: 腹股沟包块 疝气 腹股沟疝}
  palpitations: {name: 胸闷或心慌, ask: 说胸闷或心慌, findings: 胸闷 心悸}
  tired: {name: 乏力, ask: 比平时没力气, findings: 乏力}
  diabetes: {name: 糖尿病, ask: 糖尿病，或血糖很高, findings: 糖尿病}
  thirst: {name: 多饮, ask: 最近喝水比以前多很多, findings: 多饮}
  much_urine: {name: 多尿, ask: 最近尿比以前多很多, findings: 尿量增多}
  weight_loss: {name: 体重下降, ask: 最近明显变瘦, findings: 体重减轻}
  deep_breathing: {name: 深大呼吸, ask: 呼吸又深又快, findings: 呼吸深快}
  red_eyes: {name: 眼红, ask: 两只眼睛发红, findings: 眼红}
  red_mouth: {name: 口唇皲裂或杨梅舌, ask: 嘴唇鲜红干裂，或舌头像草莓, findings: 草莓舌 口唇皲裂}
  swollen_hands: {name: 手足红肿, ask: 手脚红肿或指尖脱皮, findings: 手足硬肿}
  neck_nodes: {name: 颈部淋巴结肿大, ask: 脖子上的淋巴结肿大, findings: 淋巴结肿大}

rules:
  # ---- Young infants
  infant_temperature:
    {name: 不满3个月，体温38℃或以上, urgency: emergency, source: nice_red,
     age_days: {below: 90}, temperature_c: {at_least: 38},
     examples: {emergency: 宝宝四十天，体温38度2, routine: 宝宝四个月，体温38度2}}
  young_infant_temperature: # Copies of IMCI give 37.5 or 38. This takes the lower.
    {name: 不满2个月，体温37.5℃或以上, urgency: emergency, source: imci_infant,
     age_days: {below: 60}, temperature_c: {at_least: 37.5, below: 38}, examples: {emergency: 宝宝20天，体温37.7}}
  infant_fever: # A normal reading is from another moment, so it does not cancel the parent's report.
    {name: 不满3个月的婴儿发热, urgency: emergency, source: nice_red,
     all: fever, age_days: {below: 90}, temperature_c: {below: 37, or_unknown: true},
     examples: {emergency: 两个月的宝宝发烧了, ask: 两个月的宝宝好像发烧了}}
  infant_low_fever:
    {name: 不满3个月的婴儿可能低热, urgency: soon, source: caution,
     all: fever, age_days: {below: 90}, temperature_c: {at_least: 37, below: 38}, examples: {soon: 宝宝70天，低烧37.6}}
  young_infant_hypothermia:
    {name: 不满2个月，体温低于35.5℃, urgency: emergency, source: imci_infant,
     age_days: {below: 60}, lowest_temperature_c: {below: 35.5}, examples: {emergency: 宝宝20天，体温35.0度}}
  young_infant_cold:
    {name: 不满2个月，身体冰凉, urgency: emergency, source: imci_infant, all: cold_body, age_days: {below: 60},
     examples: {emergency: 新生儿身上冰凉}}
  young_infant_feeding:
    {name: 不满2个月，吃奶差, urgency: emergency, source: imci_infant, all: poor_feeding, age_days: {below: 60},
     examples: {emergency: 宝宝20天，吃奶没力气}}
  young_infant_movement:
    {name: 不满2个月，活动很少或精神差, urgency: emergency, source: imci_infant, any: not_moving listless,
     age_days: {below: 60}, examples: {emergency: 宝宝20天，不哭也不动}}
  young_infant_breathing:
    {name: 不满2个月，呼吸急促, urgency: emergency, source: imci_infant, all: fast_breathing, age_days: {below: 60},
     breaths_per_minute: {at_least: 60, or_unknown: true}, examples: {emergency: 宝宝一个月，呼吸很快}}
  young_infant_dehydration:
    {name: 不满2个月，腹泻伴脱水, urgency: emergency, source: imci_infant, all: diarrhoea,
     any: dehydration sunken_eyes no_urine, age_days: {below: 60}, examples: {emergency: 宝宝40天，拉肚子，眼窝凹陷}}
  young_infant_pustules:
    {name: 不满2个月，皮肤脓疱, urgency: soon, source: imci_infant, all: pustules, age_days: {below: 60},
     examples: {soon: 宝宝15天，脖子上长了脓疱}}
  young_infant_eye_pus:
    {name: 不满2个月，眼部流脓, urgency: soon, source: imci_infant, all: eye_pus, age_days: {below: 60},
     examples: {soon: 宝宝10天，眼睛流脓}}
  infant_projectile_vomiting:
    {name: 不满3个月，喷射性呕吐, urgency: soon, source: picture, all: projectile_vomiting, age_days: {below: 90}}
  prolonged_jaundice:
    {name: 出生3周后仍有黄疸, urgency: soon, source: caution, all: jaundice, age_days: {at_least: 21, below: 180},
     examples: {soon: 宝宝40天，黄疸还没退, routine: 宝宝6天，脸有点黄}}
  worsening_jaundice:
    {name: 黄疸越来越深, urgency: soon, source: caution, all: deepening_jaundice, age_days: {below: 180, or_unknown: true},
     examples: {soon: 宝宝6天，黄疸加深了, ask: 出生五天，脸越来越黄,
                routine: 宝宝8天，黄疸没有加重 鼻涕越来越黄 新生儿黄疸怎么护理}}
  first_day_jaundice:
    {name: 出生24小时内出现黄疸, urgency: emergency, source: imci_infant, all: jaundice, age_days: {below: 2},
     examples: {emergency: 宝宝出生1天，皮肤发黄}}

  # ---- Temperature, breathing and pulse
  extreme_temperature:
    {name: 体温41℃或以上, urgency: emergency, source: caution, temperature_c: {at_least: 41},
     examples: {emergency: 三岁，烧到41度, routine: 三岁，去年烧到41度，现在只是流鼻涕}}
  high_temperature:
    {name: 体温40℃或以上, urgency: soon, source: caution, temperature_c: {at_least: 40, below: 41},
     examples: {soon: 三岁，烧到40度}}
  older_infant_temperature:
    {name: 3至6个月，体温39℃或以上, urgency: soon, source: nice_amber,
     age_days: {at_least: 90, below: 210}, temperature_c: {at_least: 39}, examples: {soon: 五个月，体温39度}}
  lasting_fever:
    {name: 发热5天或更久, urgency: soon, source: nice_amber, all: fever, fever_days: {at_least: 5},
     examples: {soon: 三岁，发烧六天了, routine: 三岁，咳嗽十天，今天开始发烧}}
  fever_and_less_active:
    {name: 发热伴活动明显减少、不笑, urgency: soon, source: nice_amber, all: fever, any: less_active not_moving,
     examples: {soon: 八个月，发烧39度，活动明显减少，不笑}}
  very_fast_breathing:
    {name: 呼吸每分钟60次或以上, urgency: emergency, source: nice_red, breaths_per_minute: {at_least: 60},
     examples: {emergency: 呼吸每分钟65次}}
  infant_fast_breathing:
    {name: 2至11个月，呼吸每分钟50次或以上, urgency: soon, source: imci_other,
     age_days: {at_least: 60, below: 360, or_unknown: true}, breaths_per_minute: {at_least: 50, below: 60},
     examples: {soon: 八个月，呼吸每分钟52次}}
  child_fast_breathing:
    {name: 1岁以上，呼吸每分钟40次或以上, urgency: soon, source: imci_other,
     age_days: {at_least: 360}, breaths_per_minute: {at_least: 40, below: 60}, examples: {soon: 两岁，呼吸每分钟45次}}
  school_age_fast_breathing:
    {name: 5岁以上，呼吸每分钟30次或以上, urgency: soon, source: caution,
     age_days: {at_least: 1825}, breaths_per_minute: {at_least: 30, below: 40}, examples: {soon: 八岁，呼吸每分钟32次}}
  very_low_oxygen:
    {name: 血氧低于92%, urgency: emergency, source: caution, oxygen_saturation: {below: 92}, examples: {emergency: 血氧88}}
  low_oxygen:
    {name: 血氧95%或以下, urgency: soon, source: nice_amber, oxygen_saturation: {at_least: 92, below: 96},
     examples: {soon: 两岁，发烧咳嗽，血氧92%, routine: 咳嗽，血氧98%}}
  very_fast_pulse:
    {name: 心率每分钟200次或以上, urgency: emergency, source: caution, heart_rate: {at_least: 200}, examples: {emergency: 心率220}}
  infant_fast_pulse:
    {name: 心率每分钟超过160次, urgency: soon, source: nice_amber,
     age_days: {below: 365, or_unknown: true}, heart_rate: {at_least: 161}, examples: {soon: 八个月，心率170}}
  toddler_fast_pulse:
    {name: 1至2岁，心率每分钟超过150次, urgency: soon, source: nice_amber,
     age_days: {at_least: 365, below: 730}, heart_rate: {at_least: 151}, examples: {soon: 一岁半，心率155}}
  child_fast_pulse:
    {name: 2至5岁，心率每分钟超过140次, urgency: soon, source: nice_amber,
     age_days: {at_least: 730, below: 2190}, heart_rate: {at_least: 141}, examples: {soon: 两岁，发烧，心率180}}
  school_age_fast_pulse:
    {name: 6岁以上，心率每分钟超过120次, urgency: soon, source: caution,
     age_days: {at_least: 2190}, heart_rate: {at_least: 121}, examples: {soon: 十岁，心率130}}

  # ---- Signs taken together
  fever_with_purpura:
    {name: 发热伴皮肤出血点或紫斑, urgency: emergency, source: nice_red, all: fever purpura, examples: {emergency: 发烧，腿上有出血点}}
  purpura_alone:
    {name: 皮肤出血点或紫斑, urgency: soon, source: caution, all: purpura, unless: fever, examples: {soon: 腿上有出血点}}
  unexplained_bruising:
    {name: 原因不明的瘀青, urgency: soon, source: picture, all: bruising, unless: knock,
     examples: {soon: 4岁，腿上好多淤青 身上青一块紫一块 轻轻一碰就有瘀青 没摔过，胳膊上有几块淤青 腿上有淤青，不知道怎么磕的
                      上个月打了疫苗，最近身上好多淤青,
                routine: 昨天摔了一跤，膝盖有淤青 上周踢球撞的，小腿淤青还没消 打针的地方有淤青 身上没有淤青 眼圈乌青}}
  severe_dehydration:
    {name: 眼窝凹陷伴其他脱水表现, urgency: emergency, source: imci_severe, all: sunken_eyes,
     any: poor_feeding listless no_urine no_tears, examples: {emergency: 拉肚子，眼窝凹陷，没精神}}
  no_urine_or_tears:
    {name: 长时间无尿，且哭时无泪或精神差, urgency: emergency, source: caution, all: no_urine, any: no_tears listless,
     examples: {emergency: 一整天没有尿，哭也没有眼泪}}
  listless_with_fluid_loss:
    {name: 又吐又拉，精神差, urgency: soon, source: caution, all: vomiting diarrhoea listless,
     examples: {soon: 两岁，又吐又拉，没精神 一岁半，上吐下泻，蔫蔫的，尿也少, routine: 两岁，又吐又拉，精神很好}}
  croup_with_stridor:
    {name: 犬吠样咳嗽伴喉鸣, urgency: soon, source: caution, all: barking_cough noisy_breath_in,
     examples: {soon: 两岁，咳嗽像小狗叫，哭的时候吸气有吼吼的声音，安静的时候没有}}
  wheeze_with_asthma:
    {name: 有哮喘的孩子正在喘, urgency: soon, source: caution, all: asthma wheeze,
     examples: {soon: 六岁，有哮喘，今天又喘了 五岁，有哮喘病史，昨晚开始喘, routine: 六岁，有哮喘，这次咳嗽，不喘 爸爸有哮喘，孩子咳嗽}}
  persistent_diarrhoea:
    {name: 腹泻14天或更久，伴脱水, urgency: emergency, source: imci_severe, all: diarrhoea,
     any: dehydration sunken_eyes no_tears less_urine, diarrhoea_days: {at_least: 14}, examples: {emergency: 腹泻半个月了，尿很少}}
  lasting_diarrhoea:
    {name: 腹泻14天或更久, urgency: soon, source: imci_other, all: diarrhoea, diarrhoea_days: {at_least: 14},
     examples: {soon: 一岁，拉肚子二十天了}}
  severe_measles:
    {name: 麻疹伴角膜混浊或口腔大片溃疡, urgency: emergency, source: imci_severe, all: measles measles_warning,
     examples: {emergency: 出麻疹，黑眼珠变浑浊了}}
  fever_with_low_immunity:
    {name: 免疫功能低下的孩子发热, urgency: emergency, source: caution, all: fever low_immunity,
     examples: {emergency: 化疗后第十天，发烧38.6, routine: 免疫力差，又发烧了}}
  fever_with_swollen_eye:
    {name: 发热伴眼周红肿、睁不开, urgency: emergency, source: picture, all: fever swollen_eye,
     examples: {emergency: 发烧，左眼肿得睁不开}}
  severe_hfmd:
    {name: 手足口病伴重症表现, urgency: emergency, source: hfmd, all: hfmd, any: hfmd_warning fast_breathing listless pallor slow_refill,
     examples: {emergency: 手足口病，老是惊跳, ask: 手足口病，吐了一次, routine: 手足口病，精神很好}}
  hfmd_fast_breathing:
    {name: 手足口病伴呼吸每分钟超过40次, urgency: emergency, source: hfmd, all: hfmd, breaths_per_minute: {at_least: 41},
     examples: {emergency: 两岁，手足口病，呼吸每分钟45次}}
  hfmd_fast_pulse:
    {name: 手足口病伴心率每分钟超过150次, urgency: emergency, source: hfmd, all: hfmd, heart_rate: {at_least: 151},
     examples: {emergency: 两岁，手足口病，心率160}}
  hfmd_poor_circulation:
    {name: 手足口病伴呕吐、四肢发凉, urgency: emergency, source: hfmd, all: hfmd vomiting cold_limbs,
     examples: {emergency: 两岁，手足口病，今天吐了好几次，手脚冰凉}}

  # ---- Pictures not to be missed. The alarm names what was seen, and never the disease.
  intussusception_picture:
    {name: 阵发性哭闹伴呕吐、便血或面色苍白, urgency: emergency, source: picture, all: crying_in_bouts,
     any: vomiting blood_in_stool pallor, age_days: {at_least: 90, below: 1460},
     examples: {emergency: 8个月宝宝一阵一阵大哭，哭的时候腿蜷起来，隔十几分钟哭一次，吐了三次}}
  appendicitis_picture:
    {name: 右下腹痛伴发热或呕吐, urgency: emergency, source: picture, all: right_lower_pain, any: fever vomiting,
     examples: {emergency: 9岁肚脐周围疼，今天转到右下腹了，走路都弯着腰，吐了两次, ask: 9岁，右下腹疼}}
  lasting_headache:
    {name: 头痛两周或更久，伴呕吐, urgency: soon, source: picture, all: headache vomiting, duration_days: {at_least: 14}}
  ketoacidosis_picture:
    {name: 多饮多尿伴呕吐、深大呼吸或精神差, urgency: emergency, source: picture, all: thirst much_urine,
     any: vomiting deep_breathing fast_breathing listless belly_pain,
     examples: {emergency: 9岁特别能喝水，尿也多，瘦了五六斤，今天吐了，喘气很深}}
  unwell_with_diabetes:
    {name: 糖尿病伴呕吐、深大呼吸或精神差, urgency: emergency, source: picture, all: diabetes,
     any: vomiting deep_breathing fast_breathing listless belly_pain, examples: {emergency: 孩子血糖很高，今天吐了}}
  diabetes_picture:
    {name: 多饮、多尿、体重下降中的两项, urgency: soon, source: picture, any: thirst much_urine weight_loss, count: 2}
  bruising_picture:
    {name: 瘀青伴面色苍白、发热或肢体疼痛, urgency: soon, source: picture, all: bruising, any: pallor fever limb_pain, unless: knock,
     examples: {soon: 4岁最近脸色发白，腿上好多淤青，反复低烧，老说腿疼, routine: 磕到桌角，有块淤青，说腿疼}}
  kawasaki_picture:
    {name: 发热伴眼红、口唇红、手足肿、皮疹或颈部淋巴结肿大中的三项, urgency: soon, source: picture, all: fever,
     any: red_eyes red_mouth swollen_hands rash neck_nodes, count: 3, examples: {soon: 2岁发烧，眼睛红，手脚肿，身上有疹子}}
  palpitations_when_unwell:
    {name: 胸闷或心慌，伴乏力或发热, urgency: soon, source: picture, all: palpitations, any: tired listless fever}
  myocarditis_picture:
    {name: 胸痛或心慌伴面色苍白、气促, urgency: emergency, source: picture, all: chest_pain, any: pallor fast_breathing,
     examples: {emergency: 胸口疼，脸色苍白}}

# The list to tick takes its lines in turn from every entry that fits, six at most, and leaves out what is
# already known or does not suit the age. `complaints` are concepts, any one of which is enough.
screens:
  jaundice: {all: jaundice, ask: yellow_palms unable_to_drink unrousable abnormal_cry convulsion}
  breathing: {any: cough fast_breathing, ask: breathing_difficulty chest_indrawing cyanosis unable_to_drink unrousable}
  fever: {all: fever, ask: convulsion unrousable non_blanching_rash unable_to_drink breathing_difficulty bulging_fontanelle stiff_neck}
  rash: {any: rash purpura hfmd, ask: non_blanching_rash anaphylaxis breathing_difficulty unrousable}
  vomiting: {all: vomiting, ask: vomits_everything green_vomit unrousable acute_abdomen bowel_emergency}
  diarrhoea: {any: diarrhoea dehydration, ask: unable_to_drink unrousable vomits_everything bowel_emergency convulsion}
  belly: {any: belly_pain distension, ask: acute_abdomen green_vomit testicular_pain strangulated_hernia}
  crying: {any: crying crying_in_bouts, age_days: {below: 1095, or_unknown: true},
           ask: abnormal_cry intussusception strangulated_hernia unable_to_drink bulging_fontanelle}
  head: {all: headache, ask: raised_pressure unrousable stiff_neck focal_signs convulsion}
  chest: {any: chest_pain palpitations, ask: heart_warning breathing_difficulty cyanosis}
  groin: {all: hernia, ask: strangulated_hernia testicular_pain}
  injury: {all: injury, complaints: 外伤 头颅外伤 扭伤 骨折, ask: head_injury serious_injury heavy_bleeding trunk_injury}
  throat: {complaints: 咽喉不适 吞咽痛 沙哑 扁桃体炎 犬吠样咳嗽, ask: breathing_difficulty cannot_swallow stridor}
  ear: {complaints: 耳痛 耳流脓 中耳炎, ask: mastoid_swelling unrousable stiff_neck}
  nosebleed: {complaints: 鼻流血, ask: heavy_bleeding non_blanching_rash ashen}
  young_infant: {age_days: {below: 90}, ask: unable_to_drink unrousable breathing_difficulty convulsion}
  general: {ask: unrousable breathing_difficulty unable_to_drink convulsion}
