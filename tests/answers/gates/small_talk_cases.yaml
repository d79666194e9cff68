# Turns that a language model wrote and labelled. Many idle ones are among the examples that ship. "a:" marks the assistant's.
en:
  idle: [heya, helloo, "hi, got a question for you", "hey, I need a bit of help", "Hello, can somebody help me?", "hi how are you", "hello is anybody there", "I have a small question", "may I ask something?", "Good afternoon, I need assistance", "a:Hello! How may I be of assistance today?", "a:Hi there! What can I assist you with?", "a:Sure, what do you want to ask?", "a:Hello! I'm glad to help. What do you need?", "a:Hi! Is there anything I can help you with?", "a:Good morning! How can I support you today? 😊"]
  telling: ["Hi, I'm Anna", "hi I'm Will", "hello this is Ben", "Hi Sam", "hi, answer in French", "be brief", "hi keep it short", "I have a question about my card", "I have a billing question", "I need help with fees", "I need help urgently", "I need a refund", "I need money", "I have a complaint", "I have a child", "I have a loan", "I'm new here", "I'm a student", "hello from Spain", "I am blind", "I don't need help", "can you call me", "can you cancel it", "can you help my son", "yes", "no", "hi I'm back", "I'm here", "good morning doctor", "Hope here", "I have a legal question", "I have another account", "English please", "no emojis please", "I'm abroad", "are you human", "hi 🇫🇷", "hi 42", "I need help in German", "a:Hi Anna! How can I help?", "a:How can I help you today, Mark?", "a:How can I help with your mortgage?", "a:Hello! Are you a business customer?", "a:Hi! Your account is locked.", "a:Sorry, I can't help you", "a:Sure, I'll be brief", "a:What is your name?", "a:What is your plan?", "a:Which card do you need help with?", "a:We are closed today"]
es:
  idle: ["hola buenas", "hola, quería hacer una pregunta", "buen día", "¿alguien me puede ayudar?", "a:¡Hola! ¿Cómo te puedo ayudar hoy?", "a:Claro, ¿qué necesitas saber?"]
  telling: ["hola, soy Ana", "hola soy Luz", "responde en inglés", "tengo una deuda", "tengo una pregunta sobre mi tarjeta", "necesito dinero", "soy autónomo", "a:¡Hola, Marta! ¿En qué puedo ayudarte?", "a:¿En qué puedo ayudarte con tu hipoteca?"]
fr:
  idle: ["bonjour à tous", "j'ai une petite question", "tu peux m'aider ?", "a:Bonjour ! En quoi puis-je vous aider ?", "a:Salut ! Comment puis-je t'aider ?"]
  telling: ["bonjour, je suis Claire", "bonjour Pierre", "réponds en anglais", "j'ai une carte", "j'ai besoin d'argent", "je suis mineur", "tutoie-moi", "a:Bonjour Luc, comment puis-je vous aider ?", "a:Quelle est votre adresse ?"]
de:
  idle: ["hallo zusammen", "ich hätte eine Frage", "kannst du mir helfen?", "a:Hallo! Wie kann ich Ihnen heute behilflich sein?", "a:Guten Tag! Womit kann ich helfen?"]
  telling: ["Hallo, ich bin Jan", "bitte auf Englisch", "ich habe eine Kreditkarte", "ich habe eine Steuerfrage", "ich brauche Geld", "bitte kurz", "ich bin Rentner", "a:Guten Tag Frau Koch, wie kann ich helfen?", "a:Was möchten Sie kündigen?"]
ru:
  idle: ["приветствую", "у меня есть вопрос", "помогите пожалуйста", "a:Здравствуйте! Как я могу вам помочь?"]
  telling: ["привет, я Вера", "отвечай кратко", "у меня кредит", "у меня вопрос по карте", "мне нужна справка", "a:Здравствуйте, Иван! Чем могу помочь?"]
ja:
  idle: ["おはよう", "ちょっと質問があります", "質問いいですか", "a:こんにちは！何かお手伝いしましょうか？", "a:はい、どのようなご質問でしょうか？"]
  telling: ["こんにちは、田中です", "英語でお願いします", "カードの質問があります", "学生です", "簡潔にお願いします", "子供がいます", "a:佐藤様、こんにちは", "a:どのようなカードでしょうか"]
zh:
  idle: ["你好呀", "我有一个问题", "有人在吗", "a:你好！有什么我可以帮你的吗？", "a:您好，请问需要什么帮助？"]
  telling: ["你好，我是小王", "请用英文回答", "我有个账单问题", "我需要贷款", "我有个孩子", "我在国外", "王总你好", "a:李先生您好", "a:您想了解什么卡"]
ko:
  idle: ["안녕하십니까", "질문 있습니다", "a:안녕하세요! 무엇을 도와드릴까요?"]
  telling: ["안녕하세요 민수입니다", "영어로 답해 주세요", "카드 질문이 있어요", "환불해 주세요"]
ar:
  idle: ["لدي سؤال", "مرحباً", "a:مرحباً! كيف أستطيع مساعدتك؟"]
  telling: ["مرحبا أنا نور", "أجب بالإنجليزية", "عندي قرض", "أحتاج بطاقة"]
cs:
  idle: ["ahoj", "dobrý den", "mám otázku", "potřebuji pomoc", "a:Dobrý den! Jak vám mohu pomoci?"]
  telling: ["ahoj, jsem Petr", "odpovídej anglicky", "mám hypotéku", "potřebuji kartu", "a:Dobrý den, Jano!"]
uk:
  idle: ["привіт", "добрий день", "у мене є питання", "a:Вітаю! Чим можу допомогти?"]
  telling: ["привіт, я Оля", "відповідай коротко", "у мене є борг", "a:Вітаю, Олеже!"]
da:
  idle: ["godmorgen", "jeg har et spørgsmål", "kan du hjælpe mig?", "a:Hej! Hvordan kan jeg hjælpe dig?"]
  telling: ["hej jeg hedder Bo", "svar på engelsk", "jeg har et lån", "a:Hej Mette!"]
ro:
  idle: ["bună ziua", "am o întrebare", "am nevoie de ajutor", "a:Bună! Cu ce te pot ajuta?"]
  telling: ["bună, sunt Ion", "răspunde în engleză", "am o datorie", "am nevoie de bani"]
el:
  idle: ["γεια σας", "καλημέρα", "έχω μια ερώτηση", "a:Γεια σας! Πώς μπορώ να σας βοηθήσω;"]
  telling: ["γεια, είμαι η Μαρία", "απάντησε στα αγγλικά", "έχω ένα δάνειο"]
fi:
  idle: ["hei", "hyvää huomenta", "minulla on kysymys", "a:Hei! Kuinka voin auttaa?"]
  telling: ["hei, olen Aino", "vastaa lyhyesti", "minulla on laina"]
he:
  idle: ["שלום", "בוקר טוב", "יש לי שאלה", "a:שלום! איך אני יכול לעזור?"]
  telling: ["שלום אני דנה", "ענה באנגלית", "יש לי הלוואה"]
