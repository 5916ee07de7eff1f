from xml.parsers import expat

HANDLERS = (
    "StartElement EndElement CharacterData ProcessingInstruction Comment StartNamespaceDecl EndNamespaceDecl XmlDecl "
    "StartDoctypeDecl EndDoctypeDecl ElementDecl AttlistDecl EntityDecl NotationDecl SkippedEntity StartCdataSection"
)
parser = expat.ParserCreate(namespace_separator=" ")
for name in HANDLERS.split():
    setattr(parser, f"{name}Handler", lambda *args, name=name: print(name, *map(ascii, args)))
parser.ExternalEntityRefHandler = lambda context, *ids: print("not read", ids) or 1
parser.Parse(
    b"<?xml version='1.0' encoding='windows-1252'?>\r\n<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY e '<b>&#38;lt;</b>'>"
    b"<!ENTITY out SYSTEM 'other.xml'><!ELEMENT a (b|(c,d)*)+><!ATTLIST a k (m|n) 'm' i ID #IMPLIED>]>"
    b"<a xmlns='u' xmlns:p='v' p:x='1\r\n2' i=' x  y '>\x80\r\n&e;&out;&unknown;<![CDATA[<]]><?p d?><!--c--></a>",
    True,
)

for text in (
    "", "<a>", "<a></b>", "<a/><b/>", "<a b='1' b='2'/>", "<a>\n é&x;</a>", "<a>&#0;</a>", "<a>a & b</a>", "<a b=1/>",
    " <?xml version='1.0'?><a/>", "<p:a/>", "<a><![CDATA[", "<a><!-- -- --></a>", "<a>]]></a>", "<a", b"<a>\xff</a>",
    "<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</a>", "plain text",
    "<?xml version='1.0' encoding='utf-8'?><a/>".encode("utf-16"),
):
    try:
        expat.ParserCreate(None, " ").Parse(text, True)
    except expat.ExpatError as error:
        print(error.code, error)

parser = expat.ParserCreate()
parser.SetBillionLaughsAttackProtectionActivationThreshold(1000)
levels = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
try:
    parser.Parse(f"<!DOCTYPE a [<!ENTITY e0 '{'ha' * 50}'>{levels}]><a>&e9;</a>", True)
except expat.ExpatError as error:
    print(error)
