# Clauses that say nothing, by language and by who says them, parted by "|". A language model wrote them.
# None may answer a question ("yes", "no") in a user's mouth, or name a topic.
en:
  user: hi | hello | hey | hi there | hello there | hey there | hiya | howdy | yo | greetings | hi again |
    hello again | good morning | good afternoon | good evening | good day | morning | how are you |
    how are you doing today | how's it going | what's up | anyone there | is anyone there | are you there |
    anybody here | I have a question | I've got a quick question | quick question | can I ask you something |
    can I ask a question | I'd like to ask something | I need help | I need some help please | can you help me |
    could you help me with something | help | please | excuse me | sorry to bother you | thanks | thank you |
    hii | heyy | hi team | hi all | hi everyone | hello team | hey guys | evening | afternoon |
    how are you today | how are you doing | hope you're well | is anybody there | is someone there | you there |
    I have a quick question | I have another question | I have a few questions | I've got a question |
    got a question | one question | question | just a quick question | can I ask a quick question |
    may I ask a question | I want to ask something | I need some help | I need your help | need help |
    I could use some help | can you help | can you help me please | can someone help me | could you help me |
    please help | help me | I was wondering if you could help me | sorry
  assistant: how can I help | how can I help you | how can I help you today | how can I assist you today |
    how may I assist you | how may I help you | what can I do for you | what can I do for you today |
    what can I help you with | what can I help you with today | what do you need help with |
    what would you like to know | what's your question | what is your question | what's on your mind |
    what brings you here today | of course | sure | sure thing | certainly | absolutely | yes | I'm here |
    I'm here to help | I'd be happy to help | happy to help | go ahead | please go ahead and ask | ask away |
    feel free to ask me anything | let me know what you need | welcome | thanks for reaching out |
    I'm doing well | thanks for asking | nice to meet you | how can I assist | how can I assist you |
    how may I help you today | how may I assist you today | how can I be of help | how can I be of assistance |
    what can I assist you with today | what do you need | what do you need help with today |
    what would you like help with | what would you like to ask | what would you like to know today |
    what can I answer for you | what questions do you have | is there something I can help you with |
    is there anything I can help you with today | do you have a question | let me know how I can help |
    just let me know what you need help with | tell me what you need | please let me know your question |
    please ask your question | go right ahead | I'm listening | I'm happy to help | I'd be glad to help |
    I'm ready to help | I'm here to assist you | I'll do my best to help | I can help | no problem | okay |
    great | I'm good | I'm fine | I'm doing great | thank you for asking | thank you for reaching out |
    thanks for getting in touch | good to hear from you | welcome back
es:
  user: hola | buenas | buenos días | buenas tardes | buenas noches | qué tal | cómo estás | hay alguien |
    tengo una pregunta | tengo una duda | una consulta | necesito ayuda | me puedes ayudar | por favor | gracias |
    buen día | hola buenas | hola buenos días | hola buenas tardes | saludos | disculpa | una pregunta |
    tengo una consulta | quisiera hacer una consulta | puedes ayudarme | me pueden ayudar
  assistant: en qué puedo ayudarte | en qué puedo ayudarte hoy | cómo puedo ayudarle | claro | por supuesto | sí |
    aquí estoy | dime | cuál es tu pregunta | qué te gustaría saber | bienvenido | cómo puedo ayudarte |
    cómo puedo ayudarte hoy | en qué puedo ayudarle hoy | en qué te puedo ayudar | qué necesitas |
    cuál es tu duda | claro que sí | con gusto | adelante | estoy aquí para ayudarte
fr:
  user: bonjour | bonsoir | salut | coucou | ça va | il y a quelqu'un | j'ai une question | j'ai besoin d'aide |
    pouvez-vous m'aider | s'il vous plaît | merci | bonjour à tous | excusez-moi | petite question |
    j'aurais une question | j'ai une petite question | peux-tu m'aider | vous êtes là
  assistant: comment puis-je vous aider | comment puis-je vous aider aujourd'hui | que puis-je faire pour vous | bien sûr |
    oui | je suis là | je vous écoute | quelle est votre question | bienvenue |
    en quoi puis-je vous aider aujourd'hui | comment puis-je t'aider aujourd'hui | que souhaitez-vous savoir |
    avec plaisir | allez-y | je suis là pour vous aider
de:
  user: hallo | guten Tag | guten Morgen | guten Abend | moin | servus | wie geht's | ist jemand da |
    ich habe eine Frage | kurze Frage | ich brauche Hilfe | können Sie mir helfen | bitte | danke |
    hallo zusammen | grüß Gott | Entschuldigung | ich hätte eine Frage | ich hab eine Frage |
    ich habe eine kurze Frage | eine Frage | kannst du mir helfen
  assistant: wie kann ich Ihnen helfen | wie kann ich dir heute helfen | was kann ich für Sie tun | natürlich | gerne |
    ja | ich bin da | was möchten Sie wissen | willkommen | wie kann ich helfen | wie kann ich dir helfen |
    wie kann ich Ihnen heute helfen | wie kann ich Ihnen behilflich sein | wobei kann ich helfen |
    womit kann ich Ihnen helfen | was möchtest du wissen | wie lautet Ihre Frage | klar | gern |
    selbstverständlich
it:
  user: ciao | salve | buongiorno | buonasera | c'è qualcuno | ho una domanda | ho bisogno di aiuto |
    mi puoi aiutare | grazie
  assistant: come posso aiutarti | come posso aiutarla oggi | certo | sì | sono qui | dimmi pure | cosa vorresti sapere
pt:
  user: olá | oi | bom dia | boa tarde | boa noite | tudo bem | tem alguém aí | tenho uma dúvida |
    tenho uma pergunta | preciso de ajuda | pode me ajudar | obrigado
  assistant: como posso ajudar | como posso ajudar você hoje | em que posso ajudar | claro | sim | estou aqui |
    qual é a sua dúvida
nl:
  user: hoi | goedemorgen | goedemiddag | is daar iemand | ik heb een vraag | kun je me helpen
  assistant: hoe kan ik je helpen | waarmee kan ik u vandaag helpen | natuurlijk | wat wil je weten
sv:
  user: hej | hejsan | god morgon | jag har en fråga | kan du hjälpa mig
  assistant: hur kan jag hjälpa dig | vad kan jag hjälpa dig med idag | självklart
pl:
  user: cześć | dzień dobry | witam | mam pytanie | potrzebuję pomocy
  assistant: w czym mogę pomóc | jak mogę ci dzisiaj pomóc | oczywiście | słucham
ru:
  user: привет | здравствуйте | добрый день | доброе утро | добрый вечер | есть кто-нибудь | у меня вопрос |
    мне нужна помощь | можете помочь | спасибо | добрый | подскажите | подскажите пожалуйста | помогите |
    помогите пожалуйста | есть вопрос | можно вопрос
  assistant: чем могу помочь | чем я могу вам помочь сегодня | конечно | да | я здесь | слушаю вас | что вас интересует |
    как я могу помочь | как я могу вам помочь | чем могу быть полезен | задавайте | какой у вас вопрос
tr:
  user: merhaba | selam | günaydın | iyi günler | bir sorum var | yardımcı olur musunuz
  assistant: size nasıl yardımcı olabilirim | tabii ki | buyurun
ar:
  user: مرحبا | أهلا | السلام عليكم | صباح الخير | مساء الخير | عندي سؤال | أحتاج مساعدة | مرحباً | أهلاً | لدي سؤال |
    ممكن سؤال
  assistant: وعليكم السلام | أهلا بك | كيف يمكنني مساعدتك | كيف يمكنني مساعدتك اليوم | بالطبع | تفضل | كيف أستطيع مساعدتك |
    بكل سرور
hi:
  user: नमस्ते | नमस्कार | मेरा एक सवाल है | मुझे मदद चाहिए
  assistant: मैं आपकी कैसे मदद कर सकता हूँ | ज़रूर | पूछिए
id:
  user: halo | selamat pagi | selamat siang | saya mau bertanya | saya butuh bantuan
  assistant: ada yang bisa saya bantu | tentu | silakan
vi:
  user: xin chào | chào bạn | tôi có một câu hỏi
  assistant: tôi có thể giúp gì cho bạn | tất nhiên
th:
  user: สวัสดี | สวัสดีครับ | สวัสดีค่ะ | มีคำถามครับ
  assistant: มีอะไรให้ช่วยไหมคะ | ได้เลยค่ะ
ko:
  user: 안녕 | 안녕하세요 | 질문이 있어요 | 도와주세요
  assistant: 무엇을 도와드릴까요 | 어떻게 도와드릴까요 | 네 | 물론입니다 | 말씀해 주세요
ja:
  user: こんにちは | こんばんは | おはようございます | すみません | はじめまして |
    質問があります | 質問してもいいですか | 誰かいますか | よろしくお願いします | おはよう |
    お世話になります | 質問です | 質問いいですか | ちょっと質問があります | 教えてください |
    お聞きしたいことがあります
  assistant: 何かお手伝いできることはありますか | どのようなご用件でしょうか |
    今日はどのようにお手伝いできますか | はい | もちろんです | どうぞ |
    お気軽にご質問ください | ご用件をお聞かせください | どのようなご質問でしょうか |
    何かお困りですか | 何かお手伝いしましょうか | どうされましたか | もちろん |
    かしこまりました
zh:
  user: 你好 | 您好 | 嗨 | 早上好 | 下午好 | 晚上好 | 在吗 | 有人吗 | 我有个问题 |
    我想问一下 | 请问 | 我需要帮助 | 谢谢 | 你好呀 | 哈喽 | 在不在 | 有人在吗 |
    请问一下 | 想咨询一下 | 可以帮我吗
  assistant: 有什么可以帮您的吗 | 请问有什么可以帮您 | 今天有什么我可以帮助你的吗 | 当然可以 | 好的 |
    在的 | 请说 | 您想了解什么 | 有什么可以帮你的吗 | 有什么我可以帮您的吗 |
    很高兴为您服务 | 请问您有什么问题 | 请问需要什么帮助 | 当然 | 我在 | 请讲
