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
cs:
  user: ahoj | ahojte | dobrý den | dobré ráno | dobré odpoledne | dobrý večer | zdravím | jak se máte | je tu někdo |
    mám dotaz | mám otázku | můžu se zeptat | chci se na něco zeptat | potřebuji pomoc | potřebuji poradit |
    můžete mi pomoci | pomozte mi prosím | promiňte | děkuji | děkuji předem
  assistant: jak vám mohu pomoci | s čím vám mohu pomoci | co pro vás mohu udělat | co vás zajímá | jaký máte dotaz |
    samozřejmě | rád pomohu | ptejte se | poslouchám | vítejte
sk:
  user: dobrý deň | pekný deň | pekné ráno | dobré popoludnie | zdravím vás | ako sa máte | ako sa máš | je tu niekto |
    mám jednu otázku | môžem sa opýtať | chcem sa niečo spýtať | potrebujem pomoc | potrebujem poradiť |
    môžete mi pomôcť | pomôžte mi prosím | prepáčte | prepáčte že ruším | ďakujem | ďakujem pekne | vopred ďakujem
  assistant: ako vám môžem pomôcť | s čím vám môžem pomôcť | čo pre vás môžem urobiť | čo vás zaujíma | akú máte otázku |
    samozrejme | rád pomôžem | pýtajte sa | počúvam | nech sa páči
uk:
  user: привіт | вітаю | добрий день | доброго дня | доброго ранку | добрий вечір | як справи | є тут хтось |
    маю запитання | у мене є питання | можна запитати | хочу дещо запитати | мені потрібна допомога |
    можете допомогти | допоможіть будь ласка | підкажіть | підкажіть будь ласка | вибачте | дякую | щиро дякую
  assistant: чим можу допомогти | як я можу вам допомогти | що вас цікавить | яке у вас запитання | звичайно | звісно |
    слухаю вас | запитуйте | радо допоможу | ласкаво просимо
ro:
  user: bună ziua | bună dimineața | bună seara | salutare | bună tuturor | ce mai faceți | e cineva aici |
    am o întrebare | am o întrebare scurtă | pot să întreb ceva | aș vrea să întreb ceva | am nevoie de ajutor |
    mă puteți ajuta | mă poți ajuta | ajutați-mă vă rog | vă rog | scuzați-mă | scuze de deranj | mulțumesc | mulțumesc frumos
  assistant: cu ce vă pot ajuta | cum vă pot ajuta astăzi | cu ce te pot ajuta | ce doriți să aflați | ce întrebare aveți |
    desigur | bineînțeles | vă ascult | vă ajut cu plăcere | bine ați venit
hu:
  user: szia | sziasztok | jó napot | jó napot kívánok | jó reggelt | jó estét | üdvözlöm | hogy vagy | van itt valaki |
    van egy kérdésem | lenne egy kérdésem | kérdezhetek valamit | szeretnék kérdezni valamit | segítségre van szükségem |
    tudna segíteni | tudsz segíteni | kérem segítsen | elnézést | köszönöm | előre is köszönöm
  assistant: miben segíthetek | hogyan segíthetek | miben segíthetek ma | mit tehetek önért | mi a kérdése | természetesen |
    szívesen segítek | kérdezzen nyugodtan | hallgatom | itt vagyok
el:
  user: γεια | γεια σας | γεια σου | καλημέρα | καλησπέρα | χαίρετε | τι κάνετε | είναι κανείς εδώ | έχω μια ερώτηση |
    έχω μια απορία | μπορώ να ρωτήσω κάτι | θα ήθελα να ρωτήσω κάτι | χρειάζομαι βοήθεια | μπορείτε να με βοηθήσετε |
    βοηθήστε με παρακαλώ | συγγνώμη | συγγνώμη για την ενόχληση | με συγχωρείτε | ευχαριστώ | ευχαριστώ πολύ
  assistant: πώς μπορώ να βοηθήσω | πώς μπορώ να σας βοηθήσω σήμερα | τι μπορώ να κάνω για εσάς | τι θα θέλατε να μάθετε |
    ποια είναι η ερώτησή σας | φυσικά | βεβαίως | σας ακούω | πείτε μου | καλώς ήρθατε
bg:
  user: здравей | здравейте | здрасти | добър ден | добро утро | добър вечер | как сте | има ли някой | имам въпрос |
    имам един бърз въпрос | може ли да попитам нещо | искам да попитам нещо | имам нужда от помощ | трябва ми помощ |
    можете ли да ми помогнете | моля помогнете | извинете | извинявайте за безпокойството | благодаря ви | благодаря предварително
  assistant: с какво мога да помогна | как мога да ви помогна днес | какво мога да направя за вас | какво ви интересува |
    какъв е въпросът ви | разбира се | слушам ви | заповядайте | ще се радвам да помогна | добре дошли
hr:
  user: dobar dan | dobro jutro | dobra večer | pozdrav | lijep pozdrav | pozdrav svima | kako ste | ima li koga |
    imam pitanje | imam jedno kratko pitanje | mogu li nešto pitati | htio bih nešto pitati | trebam pomoć |
    možete li mi pomoći | molim vas pomozite | molim vas | oprostite | oprostite na smetnji | hvala | hvala lijepa
  assistant: kako vam mogu pomoći | kako vam mogu pomoći danas | što mogu učiniti za vas | što vas zanima |
    koje je vaše pitanje | naravno | izvolite | slobodno pitajte | rado ću pomoći | dobro došli
sr:
  user: добар дан | добро јутро | добро вече | ћао | поздрав свима | како сте | има ли кога | имам питање |
    могу ли нешто да питам | треба ми помоћ | можете ли да ми помогнете | извините што сметам | хвала вам | ćao |
    dobro veče | mogu li nešto da pitam | treba mi pomoć | možete li da mi pomognete | izvinite | hvala unapred
  assistant: како могу да вам помогнем | шта могу да учиним за вас | шта вас занима | наравно | изволите | слободно питајте |
    kako mogu da vam pomognem | šta mogu da učinim za vas | šta vas zanima | slušam vas
da:
  user: hejsa | hej med dig | goddag | godmorgen | god eftermiddag | godaften | hvordan går det | er der nogen |
    jeg har et spørgsmål | lige et hurtigt spørgsmål | må jeg spørge om noget | jeg vil gerne spørge om noget |
    jeg har brug for hjælp | kan du hjælpe mig | kan I hjælpe mig | hjælp mig venligst | undskyld |
    undskyld jeg forstyrrer | mange tak | på forhånd tak
  assistant: hvordan kan jeg hjælpe | hvad kan jeg hjælpe dig med | hvad kan jeg hjælpe dig med i dag |
    hvad kan jeg gøre for dig | hvad vil du gerne vide | selvfølgelig | spørg endelig | jeg hjælper gerne | jeg lytter | velkommen
"no":
  user: heisann | hei på deg | hei hei | god morgen | god ettermiddag | god kveld | hvordan har du det | er det noen her |
    jeg har et spørsmål | et kjapt spørsmål | kan jeg spørre om noe | jeg lurer på en ting | jeg trenger hjelp |
    kan du hjelpe meg | kan dere hjelpe meg | vær så snill | unnskyld | beklager at jeg forstyrrer | tusen takk | på forhånd takk
  assistant: hvordan kan jeg hjelpe deg | hva kan jeg hjelpe deg med | hva kan jeg hjelpe deg med i dag |
    hva kan jeg gjøre for deg | hva lurer du på | selvsagt | bare spør | jeg hjelper deg gjerne | spør i vei | takk for at du tar kontakt
fi:
  user: moikka | heippa | hei vaan | tervehdys | hyvää päivää | hyvää huomenta | huomenta | hyvää iltaa | mitä kuuluu |
    onko siellä ketään | minulla on kysymys | saanko kysyä jotain | haluaisin kysyä jotain | tarvitsen apua |
    voitko auttaa | voisitteko auttaa minua | anteeksi | anteeksi häiriö | kiitos | kiitos paljon
  assistant: miten voin auttaa | kuinka voin auttaa | miten voin auttaa tänään | mitä haluaisit tietää |
    missä asiassa tarvitset apua | totta kai | tietysti | autan mielelläni | kysy vain | tervetuloa
he:
  user: שלום | שלום רב | היי | בוקר טוב | צהריים טובים | ערב טוב | מה שלומך | מה נשמע | יש כאן מישהו | יש לי שאלה |
    שאלה קצרה | אפשר לשאול משהו | אני צריך עזרה | אני צריכה עזרה | אפשר לעזור לי | תוכל לעזור לי | סליחה |
    סליחה על ההפרעה | תודה | תודה רבה
  assistant: איך אפשר לעזור | איך אוכל לעזור לך היום | במה אוכל לעזור | מה תרצה לדעת | מה השאלה | כמובן | בשמחה |
    אשמח לעזור | אני כאן | ברוכים הבאים
fa:
  user: سلام | سلام وقت بخیر | وقت بخیر | صبح بخیر | عصر بخیر | روز بخیر | خسته نباشید | حال شما چطور است | کسی هست |
    یک سوال دارم | یه سوال داشتم | میشه یه سوال بپرسم | کمک لازم دارم | به کمک نیاز دارم | میشه کمکم کنید |
    لطفا کمک کنید | ببخشید | ببخشید مزاحم شدم | خیلی ممنون | متشکرم
  assistant: چطور می‌توانم کمکتان کنم | چه کمکی از من ساخته است | چطور میتونم کمکتون کنم | سوالتان چیست | بفرمایید | البته |
    در خدمتم | با کمال میل | خوش آمدید | سوالتان را بپرسید
ur:
  user: السلام علیکم | سلام علیکم | ہیلو | صبح بخیر جناب | شام بخیر | آپ کیسے ہیں | کیا حال ہے | کوئی ہے | میرا ایک سوال ہے |
    ایک بات پوچھنی ہے | کیا میں کچھ پوچھ سکتا ہوں | مجھے مدد چاہیے | مجھے آپ کی مدد کی ضرورت ہے |
    کیا آپ میری مدد کر سکتے ہیں | میری مدد کریں | براہ کرم | معاف کیجیے | زحمت کے لیے معذرت | شکریہ | بہت شکریہ
  assistant: وعلیکم السلام | میں آپ کی کیا مدد کر سکتا ہوں | میں آپ کی کیسے مدد کر سکتی ہوں | آپ کیا جاننا چاہتے ہیں |
    آپ کا سوال کیا ہے | جی ضرور | جی فرمائیے | پوچھیے | میں حاضر ہوں | خوش آمدید
bn:
  user: হ্যালো | নমস্কার | আসসালামু আলাইকুম | শুভ সকাল | সুপ্রভাত | শুভ সন্ধ্যা | কেমন আছেন | কেউ আছেন | আমার একটি প্রশ্ন আছে |
    একটা প্রশ্ন ছিল | একটা কথা জিজ্ঞেস করতে পারি | একটা বিষয় জানতে চাই | আমার সাহায্য দরকার | আমাকে সাহায্য করতে পারবেন |
    একটু সাহায্য করুন | দয়া করে | মাফ করবেন | বিরক্ত করার জন্য দুঃখিত | ধন্যবাদ | অনেক ধন্যবাদ
  assistant: কীভাবে সাহায্য করতে পারি | আমি আপনাকে কীভাবে সাহায্য করতে পারি | আপনার জন্য কী করতে পারি | আপনি কী জানতে চান |
    আপনার প্রশ্নটি বলুন | অবশ্যই | বলুন | আমি শুনছি | স্বাগতম | ওয়ালাইকুম আসসালাম
ta:
  user: வணக்கம் | ஹலோ | காலை வணக்கம் | மதிய வணக்கம் | மாலை வணக்கம் | அனைவருக்கும் வணக்கம் | எப்படி இருக்கிறீர்கள் |
    யாராவது இருக்கிறீர்களா | எனக்கு ஒரு கேள்வி உள்ளது | ஒரு சந்தேகம் | ஒரு கேள்வி கேட்கலாமா | ஒன்று கேட்க வேண்டும் |
    எனக்கு உதவி வேண்டும் | உதவ முடியுமா | கொஞ்சம் உதவுங்கள் | தயவுசெய்து | மன்னிக்கவும் | தொந்தரவுக்கு மன்னிக்கவும் | நன்றி | மிக்க நன்றி
  assistant: நான் எப்படி உதவ முடியும் | உங்களுக்கு எப்படி உதவலாம் | என்ன உதவி வேண்டும் | என்ன தெரிந்துகொள்ள விரும்புகிறீர்கள் |
    உங்கள் கேள்வி என்ன | நிச்சயமாக | கண்டிப்பாக | சொல்லுங்கள் | கேளுங்கள் | வரவேற்கிறோம்
ms:
  user: helo | salam sejahtera | assalamualaikum | selamat tengah hari | selamat petang | apa khabar | ada sesiapa di sini |
    saya ada soalan | saya ada satu pertanyaan | boleh saya tanya | saya nak tanya | tumpang tanya | saya perlukan bantuan |
    boleh tolong saya | boleh bantu saya | tolong saya | maafkan saya | maaf mengganggu | terima kasih | terima kasih banyak
  assistant: bagaimana saya boleh membantu | apa yang boleh saya bantu | ada apa yang boleh saya bantu hari ini |
    apakah soalan anda | apa yang anda ingin tahu | sudah tentu | sila tanya | saya sedia membantu | selamat datang | waalaikumsalam
tl:
  user: kumusta | kumusta po | kumusta ka | magandang araw | magandang umaga | magandang umaga po | magandang hapon |
    magandang gabi | may tao ba | may tanong ako | may tanong po ako | pwede po bang magtanong | tanong ko lang po |
    kailangan ko ng tulong | matutulungan mo ba ako | patulong po | pasensya na sa abala | mawalang galang na po |
    salamat po | maraming salamat
  assistant: paano kita matutulungan | paano ko po kayo matutulungan | ano ang maitutulong ko | ano po ang tanong ninyo |
    ano ang gusto mong malaman | siyempre | sige po | magtanong lang po kayo | nandito ako para tumulong | maligayang pagdating
sw:
  user: hujambo | hamjambo | habari yako | habari za asubuhi | habari za mchana | habari za jioni | shikamoo | mambo vipi |
    kuna mtu hapa | nina swali | nina swali dogo | naomba kuuliza | naweza kuuliza swali | nahitaji msaada | naomba msaada |
    unaweza kunisaidia | tafadhali | samahani | asante sana | nashukuru
  assistant: nikusaidie vipi | ninawezaje kukusaidia | naweza kukusaidia nini leo | ungependa kujua nini | swali lako ni lipi |
    bila shaka | karibu sana | uliza tu | niko hapa kukusaidia | nakusikiliza
ca:
  user: bon dia | bona tarda | bon vespre | hola a tothom | com estàs | com esteu | hi ha algú | tinc una pregunta |
    tinc un dubte | tinc una consulta | puc fer una pregunta | voldria preguntar una cosa | necessito ajuda |
    em pots ajudar | em podeu ajudar | si us plau | sisplau | perdoneu la molèstia | gràcies | moltes gràcies
  assistant: en què et puc ajudar | en què us puc ajudar | com et puc ajudar avui | què puc fer per tu | què vols saber |
    quina és la teva pregunta | és clar | per descomptat | endavant | t'escolto
