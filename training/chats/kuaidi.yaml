# Model-written and model-labelled.
language: zh
articles:
  track:
    title: "青鹭快递物流查询"
    a: "在小程序首页点“查快递”，输入运单号即可查看物流。"
    b: "没有单号时，用收件或寄件手机号登录，在“我的快递”中查看。"
    c: "运输途中物流可能24小时不更新；超过48小时可点“催件”。"
    d: "物流记录保留六个月。"
  send:
    title: "寄快递"
    a: "在小程序点“寄快递”，填写地址并预约上门取件，也可到网点寄。"
    b: "寄件必须出示本人身份证件。"
    c: "上门取件免费，下单后两小时内上门。"
    d: "取件前可在“我的订单”免费取消寄件。"
  price:
    title: "运费"
    a: "首重1公斤省内10元、省外14元，续重每公斤4元。"
    b: "运费可以寄付或到付，价格相同。"
    c: "轻泡件按长×宽×高（厘米）÷6000计重。"
  time:
    title: "时效与派送"
    a: "省内1至2天送达，省外3至4天。"
    b: "每天8点至20点派送，周末照常。"
  address:
    title: "修改收件信息"
    a: "派送前可在运单详情点“修改地址”更改收件地址。"
    b: "同城改址免费，跨城收8元。"
    c: "每单只能改一次地址。"
    d: "改收件电话请在运单详情点“修改联系人”。"
    e: "开始派送后不能在线改址，需联系快递员。"
  pickup:
    title: "取件码"
    a: "取件码在到件短信里，也可在小程序“待取件”中查看。"
    b: "取件码失效后，在“待取件”点“重新获取”。"
    c: "他人可凭取件码代取。"
  station:
    title: "驿站保管"
    a: "驿站免费保管五天，逾期退回寄件人。"
    b: "不想放驿站，可在“收件偏好”选择送货上门。"
  claim:
    title: "理赔"
    a: "丢失或破损请在“服务 > 申请理赔”提交运单号和价值凭证。"
    b: "理赔三个工作日内审核，通过后当天打款。"
    c: "未保价最高赔运费的七倍，保价件按实际损失赔，不超过保价额。"
    d: "须在寄出后30天内申请。"
    e: "在“服务 > 理赔记录”查看进度或撤销申请。"
  insure:
    title: "保价"
    a: "下单时勾选“保价”，费用为声明价值的0.5%。"
    b: "寄出后不能补保价。"
  invoice:
    title: "发票"
    a: "在“我的 > 发票”勾选运单、填写抬头即可开票。"
    b: "电子发票24小时内发到邮箱，不提供纸质发票。"
    c: "可为90天内的运单开票，多单可合并。"
    d: "开错可在“开票记录”点“换开”，限一次。"
  banned:
    title: "禁寄物品"
    a: "易燃易爆品、活体动物和现金不能寄。"
    b: "暂不提供国际件服务。"
  complain:
    title: "投诉"
    a: "在“服务 > 投诉”提交，24小时内答复。"
    b: "可在“投诉记录”撤销投诉。"
messages:
  - {q: "怎么查快递？", r: "在小程序首页点 **查快递**，输入运单号就能看到物流。没有单号的话，用收件或寄件手机号登录，在“我的快递”里查看。", needs: [track.a], states: [track.a, track.b], ask: track}
  - {q: "如何查询快递物流", r: "打开青鹭小程序，点首页的 **查快递** 并填入运单号即可。物流记录会保留六个月，期间随时可查。", needs: [track.a], states: [track.a, track.d], ask: track}
  - {q: "我想查一下我的快递", r: "好的，请到小程序首页选择 **查快递**，把运单号输进去，就能看到包裹目前的位置和每一步的物流信息。", needs: [track.a], states: [track.a], ask: track}
  - {q: "快递查询", r: "查询入口是小程序首页的 **查快递**，需要输入运单号。途中24小时没更新属于正常，超过48小时可以点“催件”。", needs: [track.a], states: [track.a, track.c], ask: track}
  - {q: "我的快递到哪了", r: "您可以在小程序首页点 **查快递**，输入运单号查看最新位置。一般省内1至2天送达，省外需要3至4天。", needs: [track.a], states: [track.a, time.a], ask: track}
  - {q: "小程序能查快递吗？", r: "能的，首页就有 **查快递**，输入运单号即可。用收件或寄件手机号登录后，“我的快递”里不用单号也能看。", needs: [track.a], states: [track.a, track.b], ask: track-app, own: true}
  - {q: "在哪里查物流信息", r: "物流信息在青鹭小程序里查：进入首页，点 **查快递**，再填写运单号，页面上就会显示完整的运输轨迹。", needs: [track.a], states: [track.a], ask: track}
  - {q: "帮我查下快递QL80233517", r: "我这里无法直接查询QL80233517。请在小程序首页点 **查快递**，输入这个单号，就能看到它的最新物流。", needs: [track.a], states: [track.a], ask: track, own: true}
  - {q: "快递进度怎么看", r: "点小程序首页的 **查快递**，填上运单号就能看进度。运输中可能24小时没有新动态，若超过48小时可点“催件”。", needs: [track.a], states: [track.a, track.c], ask: track}
  - {q: "小二在不，咋查快递呀", r: "在的！进小程序首页点 **查快递**，输入运单号就行。近六个月内的物流记录都能查到。", needs: [track.a], states: [track.a, track.d], ask: track}
  - {q: "给我妈寄的茶叶，怎么查快递到哪了", r: "在小程序首页点 **查快递** 并输入运单号，就能看到给妈妈的茶叶到哪了。省内通常1至2天到，省外3至4天。", needs: [track.a], states: [track.a, time.a], ask: track, own: true}
  - {q: "有单号怎么查物流", r: "有单号就很方便：打开小程序，在首页点 **查快递**，把单号粘贴进去，物流详情马上就会显示出来。", needs: [track.a], states: [track.a], ask: track}
  - {q: "查快递的步骤是什么", r: "步骤如下：\n1. 打开小程序首页\n2. 点 **查快递**\n3. 输入运单号\n\n物流记录的保留期为六个月。", needs: [track.a], states: [track.a, track.d], ask: track}
  - {q: "没有单号怎么查快递？", r: "用收件人或寄件人的手机号登录小程序，进入 **我的快递**，就能看到与这个号码相关的包裹，不需要单号。", needs: [track.b], states: [track.b], ask: track-nonum}
  - {q: "快递物流为什么不更新", r: "包裹在运输途中时，物流可能24小时没有更新，这是正常的。如果已经超过48小时，请点 **催件**。", needs: [track.c], states: [track.c], ask: track-stuck}
  - {q: "怎么催快递？", r: "物流超过48小时没更新时，可以点 **催件**。途中24小时无动态属于正常；省内一般1至2天到，省外3至4天。", needs: [track.c], states: [track.c, time.a], ask: urge}
  - {q: "能查一年前的快递吗", r: "不能，物流记录只保留 **六个月**，一年前的已经查不到了。六个月内的包裹可在首页“查快递”输入单号查询。", needs: [track.d], states: [track.d, track.a], ask: track-old, own: true}
  - {q: "我的快递几天能到", r: "省内一般 **1至2天** 送达，省外 **3至4天**。派送时间是每天8点到20点，周末也照常派送。", needs: [time.a], states: [time.a, time.b], ask: days}
  - {q: "怎么查快递员电话？", r: "抱歉，帮助中心里没有查询快递员电话的说明，我无法给出准确方法，建议您联系人工客服协助。", needs: [x.phone], states: [], ask: courier-phone, none: true}
  - {q: "用手机号能查快递吗", r: "可以，用收件或寄件手机号登录小程序，在 **我的快递** 中就能查看，能看到最近六个月的物流记录。", needs: [track.b], states: [track.b, track.d], ask: track-phone, own: true}
  - {q: "怎么寄快递？", r: "在小程序点 **寄快递**，填好地址并预约上门取件，也可以直接去网点寄。寄件时须出示本人身份证件。", needs: [send.a], states: [send.a, send.b], ask: send}
  - {q: "我要寄快递", r: "好的，请在小程序里点 **寄快递**，填写地址后预约取件，或者到网点办理。上门取件免费，下单后两小时内就到。", needs: [send.a], states: [send.a, send.c], ask: send}
  - {q: "如何下单寄件", r: "进入小程序的 **寄快递**，填地址、约上门时间即可，去网点寄也行。取件前都能在“我的订单”免费取消。", needs: [send.a], states: [send.a, send.d], ask: send}
  - {q: "寄快递", r: "寄件有两种方式：一是在小程序点 **寄快递**，填写地址并预约上门取件；二是带上包裹到附近网点寄出。", needs: [send.a], states: [send.a], ask: send}
  - {q: "可以在网上下单寄快递吗", r: "可以，在小程序点 **寄快递**，填写地址并预约即可，快递员两小时内免费上门。您也可以选择到网点寄。", needs: [send.a], states: [send.a, send.c], ask: send-online, own: true}
  - {q: "在哪里寄快递", r: "可以到青鹭网点寄，也可以在小程序点 **寄快递** 填地址，预约快递员上门。两种方式都要出示本人身份证件。", needs: [send.a], states: [send.a, send.b], ask: send}
  - {q: "我想寄个包裹", r: "请在小程序选择 **寄快递**，填地址并预约上门，或送到网点。首重1公斤省内10元、省外14元，续重每公斤4元。", needs: [send.a], states: [send.a, price.a], ask: send}
  - {q: "怎么预约上门取件", r: "打开小程序点 **寄快递**，填完地址就能预约上门取件。这项服务不收费，快递员会在下单后两小时内上门。", needs: [send.a], states: [send.a, send.c], ask: send-book}
  - {q: "想给杭州的同学寄几本书，怎么寄", r: "在小程序点 **寄快递**，填上杭州同学的地址并预约取件，或者把书带到网点。记得准备好本人身份证件。", needs: [send.a], states: [send.a, send.b], ask: send, own: true}
  - {q: "寄快递的流程是什么", r: "流程很简单：小程序点 **寄快递**，填写地址，预约上门取件，再向快递员出示本人身份证件。也可以到网点办理。", needs: [send.a], states: [send.a, send.b], ask: send}
  - {q: "劳驾问下，快递咋寄", r: "您好！可以在小程序点 **寄快递**，填好地址约快递员上门，或自己去网点。注意易燃易爆品、活体动物和现金不能寄。", needs: [send.a], states: [send.a, banned.a], ask: send}
  - {q: "我腿脚不方便，怎么寄快递", r: "腿脚不便就不用出门了：在小程序点 **寄快递**，填地址并预约上门取件，快递员两小时内到，不收上门费。", needs: [send.a], states: [send.a, send.c], ask: send, own: true}
  - {q: "寄件怎么操作", r: "在青鹭小程序里找到 **寄快递**，按提示填写寄件和收件地址，再预约取件就可以了。不想等的话也能去网点寄。", needs: [send.a], states: [send.a], ask: send}
  - {q: "怎么取消寄快递？", r: "在快递员取件之前，进入 **我的订单** 找到这笔寄件并取消即可，取消是免费的，不会产生任何费用。", needs: [send.d], states: [send.d], ask: send-cancel}
  - {q: "寄快递要身份证吗", r: "要的，寄件必须出示 **本人身份证件**。无论是预约上门还是到网点寄，都请提前准备好。", needs: [send.b], states: [send.b], ask: send-id, own: true}
  - {q: "上门取件收费吗", r: "不收费，上门取件是免费的，下单后两小时内上门。您只需付运费：首重1公斤省内10元、省外14元，续重每公斤4元。", needs: [send.c], states: [send.c, price.a], ask: send-fee, own: true}
  - {q: "怎么寄国际快递？", r: "很抱歉，青鹭快递 **暂不提供国际件服务**，目前无法寄往国外，建议您选择其他有国际业务的公司。", needs: [banned.b], states: [banned.b], ask: intl}
  - {q: "什么东西不能寄快递", r: "**易燃易爆品、活体动物和现金** 都不能寄。另外我们暂时没有国际件服务，请在下单前留意。", needs: [banned.a], states: [banned.a, banned.b], ask: banned}
  - {q: "上门取件多久能来", r: "快递员会在下单后 **两小时内** 上门，不另收费。等待时请把本人身份证件准备好，寄件时需要出示。", needs: [send.c], states: [send.c, send.b], ask: send-wait}
  - {q: "怎么寄冷冻快递？", r: "我没有找到关于冷冻或冷链寄件的资料，暂时无法确认能否承运。请先咨询人工客服或附近网点。", needs: [x.cold], states: [], ask: cold, none: true}
  - {q: "寄快递多少钱？", r: "首重1公斤省内 **10元**、省外 **14元**，续重每公斤4元。运费可以寄付也可以到付，价格一样。", needs: [price.a], states: [price.a, price.b], ask: price}
  - {q: "运费怎么算", r: "按重量计费：1公斤以内省内10元、省外14元，之后每公斤加4元。轻泡件按长×宽×高（厘米）÷6000计重。", needs: [price.a], states: [price.a, price.c], ask: price}
  - {q: "快递费是多少", r: "快递费取决于重量和目的地。省内首重10元，省外首重14元，首重为1公斤，超出部分每公斤4元。", needs: [price.a], states: [price.a], ask: price}
  - {q: "运费价格", r: "价格如下：\n- 省内首重1公斤：10元\n- 省外首重1公斤：14元\n- 续重：每公斤4元\n\n上门取件免费，两小时内上门。", needs: [price.a], states: [price.a, send.c], ask: price}
  - {q: "你们快递怎么收费", r: "我们按首重加续重收费，首重1公斤省内10元、省外14元，续重4元一公斤。选择寄付或到付都是这个价。", needs: [price.a], states: [price.a, price.b], ask: price}
  - {q: "3公斤苹果寄省外多少钱", r: "3公斤苹果寄省外是 **22元**：首重1公斤14元，加续重2公斤、每公斤4元。如果寄省内，首重是10元。", needs: [price.a], states: [price.a], ask: price, own: true}
  - {q: "我想了解一下运费", r: "好的。1公斤以内，省内收10元，省外收14元，每多1公斤加4元。时效方面，省内1至2天，省外3至4天。", needs: [price.a], states: [price.a, time.a], ask: price}
  - {q: "寄一个包裹要多少钱", r: "不超过1公斤的包裹，省内10元、省外14元；更重的话每公斤再加4元。体积大而轻的按长×宽×高（厘米）÷6000算重量。", needs: [price.a], states: [price.a, price.c], ask: price}
  - {q: "快递收费标准是什么", r: "收费标准是首重1公斤省内10元、省外14元，续重每公斤4元。如需保价，下单时勾选，另收声明价值的0.5%。", needs: [price.a], states: [price.a, insure.a], ask: price}
  - {q: "首重续重多少钱", r: "首重按1公斤计，省内 **10元**，省外 **14元**；续重不分省内省外，都是每公斤 **4元**。", needs: [price.a], states: [price.a], ask: price}
  - {q: "从成都寄到西安运费多少", r: "成都到西安属于省外件，首重1公斤 **14元**（省内为10元），续重每公斤4元。省外一般3至4天送达。", needs: [price.a], states: [price.a], ask: price, own: true}
  - {q: "掌柜的，运费咋收，多谢啦", r: "不客气！省内10元起，省外14元起，都含1公斤，超重后每公斤4元。可以自己付，也可以到付，价格相同。", needs: [price.a], states: [price.a, price.b], ask: price}
  - {q: "运费是按重量算的吗", r: "是的，首重1公斤省内10元、省外14元，续重每公斤4元。轻泡件则按长×宽×高（厘米）÷6000折算重量。", needs: [price.a], states: [price.a, price.c], ask: price-weight, own: true}
  - {q: "运费可以到付吗", r: "可以，运费支持到付，由收件人支付。到付和寄付的 **价格相同**，不会额外加收手续费。", needs: [price.b], states: [price.b], ask: cod, own: true}
  - {q: "保价多少钱？", r: "保价费是声明价值的 **0.5%**，下单时勾选“保价”即可。请注意，包裹寄出以后就不能再补保价了。", needs: [insure.a], states: [insure.a, insure.b], ask: insure}
  - {q: "寄快递多少天？", r: "省内需要 **1至2天**，省外需要 **3至4天**。我们每天8点至20点派送，周末不休息。", needs: [time.a], states: [time.a, time.b], ask: days}
  - {q: "体积重量怎么算", r: "用包裹的 **长×宽×高（厘米）÷6000**，得出的就是计费重量。这个算法适用于体积大、分量轻的轻泡件。", needs: [price.c], states: [price.c], ask: volume}
  - {q: "运费怎么退", r: "关于退运费，现有的帮助资料里没有说明，我不便随意答复。请带上运单号联系人工客服核实。", needs: [x.refund], states: [], ask: fee-refund, none: true}
  - {q: "到付运费更贵吗", r: "不会更贵，到付和寄付同价。都是首重1公斤省内10元、省外14元，续重每公斤4元。", needs: [price.b], states: [price.b, price.a], ask: cod-more, own: true}
  - {q: "寄快递多少钱，几天到？", r: "首重1公斤省内10元、省外14元，续重每公斤4元。时效上，省内1至2天送达，省外3至4天送达。", needs: [price.a, time.a], states: [price.a, time.a], ask: price-days}
  - {q: "怎么修改收件地址？", r: "在派送前打开运单详情，点 **修改地址** 即可。同城改址免费，跨城收8元，每单只能改一次。", needs: [address.a], states: [address.a, address.b, address.c], ask: addr}
  - {q: "如何改收货地址", r: "请进入运单详情，选择 **修改地址** 并填写新地址。要赶在派送前操作，开始派送后就只能联系快递员了。", needs: [address.a], states: [address.a, address.e], ask: addr}
  - {q: "我要改地址", r: "好的，只要包裹还没派送，就可以在运单详情里点 **修改地址**。每单只有一次机会，提交前请仔细核对。", needs: [address.a], states: [address.a, address.c], ask: addr}
  - {q: "修改地址", r: "收件地址可以自助修改：找到对应的运单，进入详情页，点 **修改地址** 后填写新地址。请在派送前完成。", needs: [address.a], states: [address.a], ask: addr}
  - {q: "收件地址可以改吗", r: "可以，派送前在运单详情点 **修改地址** 就行。改到同城不收费，改到其他城市需要8元。", needs: [address.a], states: [address.a, address.b], ask: addr-can, own: true}
  - {q: "地址填错了怎么办", r: "别着急，派送前都能在运单详情点 **修改地址** 更正。如果已经开始派送，则不能在线改，需要联系快递员。", needs: [address.a], states: [address.a, address.e], ask: addr}
  - {q: "在哪里改收件地址", r: "入口在运单详情页，按钮叫 **修改地址**，派送前可用。如果电话也要换，请点同一页的“修改联系人”。", needs: [address.a], states: [address.a, address.d], ask: addr}
  - {q: "我搬到桂香苑了，快递地址怎么改", r: "请在派送前打开运单详情，点 **修改地址**，填上桂香苑的新住址。同城免费，搬到外地则收8元。", needs: [address.a], states: [address.a, address.b], ask: addr, own: true}
  - {q: "想换个收件地址", r: "没问题，趁包裹还未派送，到运单详情中点 **修改地址** 即可更换。同一个运单只允许更换一次。", needs: [address.a], states: [address.a, address.c], ask: addr}
  - {q: "快递改地址怎么操作", r: "操作方法：\n1. 在派送前打开运单详情\n2. 点 **修改地址**\n3. 填写新地址\n\n同城不收费，跨城8元。", needs: [address.a], states: [address.a, address.b], ask: addr}
  - {q: "把5栋写成8栋了，怎么改地址", r: "派送前在运单详情点 **修改地址**，把8栋改回5栋就好。每单只能改一次，请顺便核对一下门牌号。", needs: [address.a], states: [address.a, address.c], ask: addr, own: true}
  - {q: "叨扰了，收件地址咋改", r: "您好！打开这个包裹的运单详情，点击 **修改地址**，再输入正确的地址就可以了，注意要在派送开始之前。", needs: [address.a], states: [address.a], ask: addr}
  - {q: "我需要更改快递的收货地址", r: "您可以通过运单详情里的 **修改地址** 自行更改，限派送前、每单一次。同城免费，跨城会收取8元。", needs: [address.a], states: [address.a, address.b, address.c], ask: addr}
  - {q: "怎么修改收件电话？", r: "请打开运单详情，点 **修改联系人**，在里面填写新的收件电话并提交，之后快递员会按新号码联系。", needs: [address.d], states: [address.d], ask: phone}
  - {q: "改地址要钱吗", r: "要看改到哪里：**同城免费**，**跨城收8元**。需要改的话，请在派送前到运单详情点“修改地址”。", needs: [address.b], states: [address.b, address.a], ask: addr-fee}
  - {q: "地址可以改几次", r: "每个运单 **只能改一次** 地址，所以提交前请确认无误。修改要在派送前进行，入口是运单详情的“修改地址”。", needs: [address.c], states: [address.c, address.a], ask: addr-count}
  - {q: "派送中怎么改地址", r: "包裹开始派送后就不能在线改地址了，请您 **直接联系快递员**，和对方商量送到哪里。", needs: [address.e], states: [address.e], ask: addr-late}
  - {q: "为什么改不了地址", r: "常见原因有两个：一是这单已经改过，每单只能改一次；二是已经开始派送，这时不能在线改，需要联系快递员。", needs: [address.c, address.e], states: [address.c, address.e], ask: addr-fail}
  - {q: "怎么修改寄件地址？", r: "我查到的资料只涉及收件地址，没有修改寄件地址的说明。建议您联系人工客服，确认该如何处理。", needs: [x.sender], states: [], ask: sender-addr, none: true}
  - {q: "收件地址可以再改一次吗", r: "不可以，每单只能改一次地址，已经改过就无法再次修改了。给您带来不便，非常抱歉。", needs: [address.c], states: [address.c], ask: addr-again, own: true}
  - {q: "取件码在哪里看？", r: "取件码在到件短信里，也可以打开小程序的 **待取件** 查看。驿站免费保管五天，逾期会退回寄件人。", needs: [pickup.a], states: [pickup.a, station.a], ask: code}
  - {q: "怎么查取件码", r: "请查看到件短信，或进入小程序的 **待取件** 页面。如果取件码已经失效，在该页点“重新获取”即可。", needs: [pickup.a], states: [pickup.a, pickup.b], ask: code}
  - {q: "我找不到取件码", r: "别担心，小程序的 **待取件** 里会显示取件码。您也可以翻一下手机短信，到件通知里同样有。", needs: [pickup.a], states: [pickup.a], ask: code}
  - {q: "取件码查询", r: "有两个地方可以查：到件短信和小程序的 **待取件**。不方便自己去的话，他人也可以凭取件码代取。", needs: [pickup.a], states: [pickup.a, pickup.c], ask: code}
  - {q: "小程序里能看取件码吗", r: "能看，进入 **待取件** 就有，到件短信里也写着。请在五天免费保管期内领取，否则包裹会被退回。", needs: [pickup.a], states: [pickup.a, station.a], ask: code-app, own: true}
  - {q: "我的取件码是多少", r: "我在对话里看不到您的取件码。请打开小程序的 **待取件**，或查看我们发给您的到件短信。", needs: [pickup.a], states: [pickup.a], ask: code}
  - {q: "孩子把短信删了，取件码怎么查", r: "短信被孩子删了也没关系，取件码除了在到件短信里，小程序的 **待取件** 中也能看到，凭它取件就行。", needs: [pickup.a], states: [pickup.a], ask: code, own: true}
  - {q: "如何获取取件码", r: "包裹到达后，取件码会随到件短信发给您，同时显示在小程序 **待取件** 中。失效了可以在那里点“重新获取”。", needs: [pickup.a], states: [pickup.a, pickup.b], ask: code}
  - {q: "忘记取件码了", r: "没关系，再看一眼到件短信，或者到小程序 **待取件** 里找就可以。驿站会免费保管五天，过期才退回。", needs: [pickup.a], states: [pickup.a, station.a], ask: code}
  - {q: "哈喽哈喽，取件码去哪找", r: "您好！去小程序的 **待取件** 或手机里的到件短信中找就行。把码告诉家人朋友，他们也能帮您代取。", needs: [pickup.a], states: [pickup.a, pickup.c], ask: code}
  - {q: "我在柳岸驿站门口，取件码在哪看", r: "现在打开小程序点 **待取件**，或者看一下到件短信，找到取件码后报给柳岸驿站的工作人员即可。", needs: [pickup.a], states: [pickup.a], ask: code, own: true}
  - {q: "想看一下取件码", r: "请进入青鹭小程序，点开 **待取件**，每个包裹的取件码都列在那里。到件短信中也附有同一个码。", needs: [pickup.a], states: [pickup.a], ask: code}
  - {q: "不知道取件码怎么办", r: "可以先找到件短信，找不到就看小程序里的 **待取件**。请尽量早点去取，驿站免费保管五天后会退回寄件人。", needs: [pickup.a], states: [pickup.a, station.a], ask: code}
  - {q: "取件码失效了怎么办", r: "请到小程序的“待取件”页面，点 **重新获取**，系统会生成一个新的取件码，用新码取件即可。", needs: [pickup.b], states: [pickup.b], ask: code-expired}
  - {q: "别人能用取件码帮我取吗", r: "可以，他人凭取件码就能代取。取件码在到件短信或小程序 **待取件** 里，转发给对方就行。", needs: [pickup.c], states: [pickup.c, pickup.a], ask: code-proxy, own: true}
  - {q: "快递几天不取会退回", r: "驿站免费保管 **五天**，逾期未取就会退回寄件人。如果您抽不开身，可以请别人凭取件码代取。", needs: [station.a], states: [station.a, pickup.c], ask: keep}
  - {q: "我不想去驿站取件", r: "您可以在 **收件偏好** 里选择送货上门，这样包裹就不放驿站了。派送时间为每天8点至20点，周末照常。", needs: [station.b], states: [station.b, time.b], ask: door}
  - {q: "怎么刷新取件码", r: "取件码失效后，在“待取件”中点 **重新获取** 就能换一个新的。请留意驿站只免费保管五天，逾期退回。", needs: [pickup.b], states: [pickup.b, station.a], ask: code-expired}
  - {q: "取件码是几位数", r: "不好意思，帮助文章没有写明取件码的位数，我没法给您确切答案。如有疑问可以问问驿站工作人员。", needs: [x.digits], states: [], ask: code-digits, none: true}
  - {q: "取件码过期还能重新获取吗", r: "能的，过期后进入小程序“待取件”，点一下 **重新获取**，就会得到新的取件码，不影响领取包裹。", needs: [pickup.b], states: [pickup.b], ask: code-again, own: true}
  - {q: "怎么申请理赔？", r: "请在 **服务 > 申请理赔** 提交运单号和价值凭证。我们会在三个工作日内审核，通过后当天打款。", needs: [claim.a], states: [claim.a, claim.b], ask: claim}
  - {q: "快递丢了怎么理赔", r: "很抱歉。丢失或破损都可以到 **服务 > 申请理赔**，提交运单号和价值凭证，请在寄出后30天内申请。", needs: [claim.a], states: [claim.a, claim.d], ask: claim}
  - {q: "我要申请理赔", r: "好的，请准备好运单号和物品的价值凭证，在 **服务 > 申请理赔** 中提交。之后可在“理赔记录”看进度或撤销。", needs: [claim.a], states: [claim.a, claim.e], ask: claim}
  - {q: "快递理赔", r: "包裹丢失或破损，可通过 **服务 > 申请理赔** 办理，需要提供运单号，以及能证明物品价值的凭证。", needs: [claim.a], states: [claim.a], ask: claim}
  - {q: "快递破损可以理赔吗", r: "可以，破损和丢失都能理赔。请在寄出后30天内进入 **服务 > 申请理赔**，提交运单号和价值凭证。", needs: [claim.a], states: [claim.a, claim.d], ask: claim-can, own: true}
  - {q: "在哪里申请赔偿", r: "申请入口是 **服务 > 申请理赔**，填写运单号并上传价值凭证即可。审核不超过三个工作日，通过当天就打款。", needs: [claim.a], states: [claim.a, claim.b], ask: claim}
  - {q: "我的紫砂壶寄碎了，怎么理赔", r: "紫砂壶碎了实在抱歉。请到 **服务 > 申请理赔**，提交运单号和这把壶的价值凭证，须在寄出后30天内办理。", needs: [claim.a], states: [claim.a, claim.d], ask: claim, own: true}
  - {q: "理赔需要什么材料", r: "需要两样：**运单号** 和 **价值凭证**。准备好以后，在“服务 > 申请理赔”里提交就可以了。", needs: [claim.a], states: [claim.a], ask: claim-docs}
  - {q: "理赔流程是什么", r: "先在 **服务 > 申请理赔** 提交运单号和价值凭证，再等待审核，三个工作日内出结果，通过后当天打款。", needs: [claim.a], states: [claim.a, claim.b], ask: claim}
  - {q: "包裹坏了，如何索赔", r: "给您添麻烦了。请在 **服务 > 申请理赔** 提交运单号和价值凭证。未保价最高赔七倍运费，保价件在保价额内按实际损失赔。", needs: [claim.a], states: [claim.a, claim.c], ask: claim}
  - {q: "运单QL66120934丢了，我要理赔", r: "非常抱歉。请打开 **服务 > 申请理赔**，填入QL66120934并上传价值凭证，我们三个工作日内审核，通过当天打款。", needs: [claim.a], states: [claim.a, claim.b], ask: claim, own: true}
  - {q: "有劳了，理赔咋申请", r: "您客气了。点 **服务**，再点 **申请理赔**，把运单号和价值凭证交上来即可，期限是寄出后30天。", needs: [claim.a], states: [claim.a, claim.d], ask: claim}
  - {q: "想给快递办理赔", r: "您可以在 **服务 > 申请理赔** 自助办理，需提交运单号与价值凭证。提交后，“理赔记录”里能查进度，也能撤销。", needs: [claim.a], states: [claim.a, claim.e], ask: claim}
  - {q: "理赔要多久？", r: "提交后 **三个工作日内** 完成审核，通过后当天打款。想了解进度或撤销申请，可以看“服务 > 理赔记录”。", needs: [claim.b], states: [claim.b, claim.e], ask: claim-time}
  - {q: "快递丢了赔多少", r: "未保价的包裹最高赔 **运费的七倍**；保价的包裹按实际损失赔付，但不会超过您的保价金额。", needs: [claim.c], states: [claim.c], ask: claim-amount}
  - {q: "怎么撤销理赔？", r: "进入 **服务 > 理赔记录**，找到那条申请并选择撤销即可。这个页面同时也能查看理赔的处理进度。", needs: [claim.e], states: [claim.e], ask: claim-cancel}
  - {q: "怎么查理赔进度", r: "在 **服务 > 理赔记录** 里可以查看进度，也可以撤销。审核一般在三个工作日内完成，通过当天就会打款。", needs: [claim.e], states: [claim.e, claim.b], ask: claim-status}
  - {q: "没保价可以理赔吗", r: "可以，不过未保价最高只赔运费的七倍，保价件才在保价额内按实际损失赔。请到 **服务 > 申请理赔** 提交运单号和价值凭证。", needs: [claim.c], states: [claim.c, claim.a], ask: claim-uninsured, own: true}
  - {q: "多久之内要申请理赔", r: "须在包裹 **寄出后30天内** 申请。建议尽早到“服务 > 申请理赔”提交运单号和价值凭证，以免错过期限。", needs: [claim.d], states: [claim.d, claim.a], ask: claim-deadline}
  - {q: "怎么申请投诉？", r: "很抱歉让您不满意。请在 **服务 > 投诉** 提交情况，我们会在24小时内答复。问题解决后可在“投诉记录”撤销。", needs: [complain.a], states: [complain.a, complain.b], ask: complain}
  - {q: "怎么开发票？", r: "在 **我的 > 发票** 勾选运单、填写抬头即可。电子发票会在24小时内发到邮箱，我们不提供纸质发票。", needs: [invoice.a], states: [invoice.a, invoice.b], ask: inv}
  - {q: "如何申请运费发票", r: "请进入 **我的 > 发票**，选好运单并填写抬头。90天内的运单都能开，多个运单还可以合并成一张。", needs: [invoice.a], states: [invoice.a, invoice.c], ask: inv}
  - {q: "我要开发票", r: "好的，打开 **我的 > 发票**，勾选需要的运单，再填上抬头提交。万一开错，可在“开票记录”换开一次。", needs: [invoice.a], states: [invoice.a, invoice.d], ask: inv}
  - {q: "开发票", r: "发票可以自助开具：在小程序点 **我的**，进入 **发票**，勾选对应运单并填写发票抬头就完成了。", needs: [invoice.a], states: [invoice.a], ask: inv}
  - {q: "快递费可以开发票吗", r: "可以，在 **我的 > 发票** 勾选运单并填写抬头就行。只有电子发票，24小时内会发送到您的邮箱。", needs: [invoice.a], states: [invoice.a, invoice.b], ask: inv-can, own: true}
  - {q: "在哪里开发票", r: "开票入口在 **我的 > 发票**，进去后选运单、填抬头即可。可选范围是90天内的运单，支持多单合并。", needs: [invoice.a], states: [invoice.a, invoice.c], ask: inv}
  - {q: "公司周五要报销，发票怎么开", r: "请到 **我的 > 发票** 勾选运单，填写公司抬头。只提供电子发票，24小时内到邮箱，周五报销的话请提前一天申请。", needs: [invoice.a], states: [invoice.a, invoice.b], ask: inv, own: true}
  - {q: "我需要一张快递发票", r: "您可以在 **我的 > 发票** 里申请，先勾选要开票的运单，然后填写抬头，确认无误后提交即可。", needs: [invoice.a], states: [invoice.a], ask: inv}
  - {q: "开发票的步骤", r: "一共三步：\n1. 进入 **我的 > 发票**\n2. 勾选运单\n3. 填写抬头\n\n电子发票24小时内发至邮箱，没有纸质版。", needs: [invoice.a], states: [invoice.a, invoice.b], ask: inv}
  - {q: "电子发票怎么申请", r: "到 **我的 > 发票** 选择运单并填写抬头即可申请。请核对好信息，开错后只能在“开票记录”里换开一次。", needs: [invoice.a], states: [invoice.a, invoice.d], ask: inv}
  - {q: "昨天寄件花了26元，怎么开发票", r: "在 **我的 > 发票** 勾选昨天那笔26元的运单，填写抬头即可。90天内的其他运单也可以一起合并开。", needs: [invoice.a], states: [invoice.a, invoice.c], ask: inv, own: true}
  - {q: "亲，发票咋开，比心", r: "您好！点开 **我的 > 发票**，把要开票的运单勾上，再写好抬头就可以啦，全程在小程序里就能办完。", needs: [invoice.a], states: [invoice.a], ask: inv}
  - {q: "想给运单开个票", r: "没问题，在 **我的 > 发票** 中找到并勾选该运单，填写抬头后提交。请留意只有90天内的运单能开，可多单合并。", needs: [invoice.a], states: [invoice.a, invoice.c], ask: inv}
  - {q: "怎么重开发票？", r: "请进入“开票记录”，找到开错的那张，点 **换开**。每张发票只能换开一次，请仔细核对新的信息。", needs: [invoice.d], states: [invoice.d], ask: inv-redo}
  - {q: "开发票要多久", r: "提交申请后，电子发票会在 **24小时内** 发到您的邮箱。我们不提供纸质发票，如有需要可自行打印。", needs: [invoice.b], states: [invoice.b], ask: inv-time}
  - {q: "可以开纸质发票吗", r: "不可以，我们只提供电子发票，24小时内发到邮箱。您可以在 **我的 > 发票** 勾选运单、填写抬头来申请。", needs: [invoice.b], states: [invoice.b, invoice.a], ask: inv-paper, own: true}
  - {q: "半年前的快递可以开发票吗", r: "抱歉，不可以。只有 **90天内** 的运单能开票，半年前的已经超期了。期限内的多个运单可以合并开具。", needs: [invoice.c], states: [invoice.c], ask: inv-old, own: true}
  - {q: "发票可以合并开吗", r: "可以，90天内的多个运单能合并成一张。在 **我的 > 发票** 里把它们一起勾选，再填写抬头即可。", needs: [invoice.c], states: [invoice.c, invoice.a], ask: inv-merge, own: true}
  - {q: "发票开错了怎么办", r: "不要紧，在“开票记录”中点 **换开** 就能重新开具，限一次。新的电子发票会在24小时内发到邮箱，不提供纸质版。", needs: [invoice.d], states: [invoice.d, invoice.b], ask: inv-redo}
  - {q: "发票税率是多少", r: "现有资料中没有提到发票税率，为避免误导，我无法给出具体数字。请向人工客服确认一下。", needs: [x.rate], states: [], ask: inv-rate, none: true}
