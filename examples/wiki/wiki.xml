<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="zh">
  <siteinfo>
    <sitename>Example wiki</sitename>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>苹果</title><ns>0</ns><id>1</id>
    <revision>
      <id>1</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Otheruses|苹果 (消歧义)}}
'''苹果'''（{{lang-en|apple}}）是一种[[水果]]，多在[[果园]]里种植，秋天[[收获]]。
== 产地 ==
[[烟台]]和[[陕西]]是主要产地。
[[Category:水果]]
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>苹果 (消歧义)</title><ns>0</ns><id>2</id>
    <revision>
      <id>2</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''[[苹果]]'''是一种水果，也可以指：
* [[苹果公司]]，生产[[iPhone]]的企业
* [[苹果 (电影)]]，一部[[电影]]
== 参见 ==
* [[梨]]
{{disambig}}</text>
    </revision>
  </page>
  <page>
    <title>苹果公司</title><ns>0</ns><id>3</id>
    <revision>
      <id>3</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox company
| products = [[iPhone]]、[[Apple Watch]]
}}
'''苹果公司'''是一家设计[[智慧型手機|手机]]、[[芯片]]和-{zh-cn:软件;zh-tw:軟體}-的企业，由[[库克]]领导。
== 经营 ==
新产品在[[发布会]]上亮相。它在各地注册[[商标]]和[[专利]]。
[[Category:科技公司]]</text>
    </revision>
  </page>
  <page>
    <title>苹果 (电影)</title><ns>0</ns><id>4</id>
    <revision>
      <id>4</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">《'''苹果'''》是一部[[电影]]。
[[Category:电影]]</text>
    </revision>
  </page>
  <page>
    <title>电影</title><ns>0</ns><id>5</id>
    <revision>
      <id>5</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''电影'''是活动影像的艺术，例如《[[苹果 (电影)|苹果]]》。
[[Category:电影]]</text>
    </revision>
  </page>
  <page>
    <title>Apple Watch</title><ns>0</ns><id>6</id>
    <revision>
      <id>6</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Apple Watch'''是[[苹果公司|苹果]]的[[智能手表]]，与[[iPhone]]配合使用。它的[[商标]]曾在[[瑞士]]引起争议。
[[Category:电子产品]]</text>
    </revision>
  </page>
  <page>
    <title>IPhone</title><ns>0</ns><id>7</id>
    <revision>
      <id>7</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''iPhone'''是[[苹果电脑|苹果]]的[[智能手机]]，用自己设计的[[芯片]]，可连接[[Apple Watch]]。每一代都在[[发布会]]上由[[库克]]介绍。
[[Category:电子产品]]</text>
    </revision>
  </page>
  <page>
    <title>库克</title><ns>0</ns><id>8</id>
    <revision>
      <id>8</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''库克'''是[[苹果公司]]的经营者，在[[发布会]]上介绍过[[iPhone]]和[[Apple Watch]]。
[[Category:企业家]]</text>
    </revision>
  </page>
  <page>
    <title>智能手表</title><ns>0</ns><id>9</id>
    <revision>
      <id>9</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''智能手表'''是能连接[[手机]]的手表，如[[苹果公司|苹果]]的[[Apple Watch]]。[[小米科技|小米]]和[[华为]]也生产它，并与[[瑞士]]的钟表竞争。
[[Category:电子产品]]</text>
    </revision>
  </page>
  <page>
    <title>智慧型手機</title><ns>0</ns><id>10</id>
    <revision>
      <id>10</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''智慧型手機'''是能安裝-{zh-cn:软件;zh-tw:軟體}-的電話，核心是[[芯片]]。
== 廠商 ==
[[蘋果公司]]生產[[iPhone]]，[[小米科技|小米]]生產[[红米]]，[[華為]]也是大廠。
[[Category:電子產品]]</text>
    </revision>
  </page>
  <page>
    <title>芯片</title><ns>0</ns><id>11</id>
    <revision>
      <id>11</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''芯片'''是[[手机]]和[[智能手表]]的核心。[[苹果公司]]、[[华为]]和[[小米科技]]都设计芯片，并申请[[专利]]。
[[Category:电子产品]]</text>
    </revision>
  </page>
  <page>
    <title>发布会</title><ns>0</ns><id>12</id>
    <revision>
      <id>12</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''发布会'''用来介绍新产品。[[库克]]为[[苹果公司|苹果]]发布[[iPhone]]，[[雷军]]为[[小米科技|小米]]发布[[手机]]。
[[Category:商业]]</text>
    </revision>
  </page>
  <page>
    <title>商标</title><ns>0</ns><id>13</id>
    <revision>
      <id>13</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''商标'''是区分商品来源的标志，与[[专利]]同属知识产权。[[苹果公司]]的[[Apple Watch]]在[[瑞士]]遇到过商标纠纷。
[[Category:商业]]</text>
    </revision>
  </page>
  <page>
    <title>专利</title><ns>0</ns><id>14</id>
    <revision>
      <id>14</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''专利'''保护发明，正如[[商标]]保护标志。[[手机]]和[[芯片]]厂商，如[[华为]]、[[小米科技]]和[[苹果公司]]，都有大量专利。
[[Category:商业]]</text>
    </revision>
  </page>
  <page>
    <title>瑞士</title><ns>0</ns><id>15</id>
    <revision>
      <id>15</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''瑞士'''是欧洲国家，以钟表闻名，也是[[智能手表]]的市场。
[[Category:国家]]</text>
    </revision>
  </page>
  <page>
    <title>小米科技</title><ns>0</ns><id>16</id>
    <revision>
      <id>16</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''小米科技'''是[[雷军]]创办的企业，生产[[红米]]等[[手机]]，也生产[[智能手表]]和[[芯片]]，常开[[发布会]]。
[[Category:科技公司]]</text>
    </revision>
  </page>
  <page>
    <title>雷军</title><ns>0</ns><id>17</id>
    <revision>
      <id>17</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''雷军'''创办了[[小米科技|小米]]，常在[[发布会]]上介绍[[红米]]和其他[[手机]]。
[[Category:企业家]]</text>
    </revision>
  </page>
  <page>
    <title>红米</title><ns>0</ns><id>18</id>
    <revision>
      <id>18</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''红米'''是[[小米公司]]的[[手机]]品牌，由[[雷军]]发布。
[[Category:电子产品]]</text>
    </revision>
  </page>
  <page>
    <title>华为</title><ns>0</ns><id>19</id>
    <revision>
      <id>19</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''华为'''是生产通信设备、[[手机]]和[[芯片]]的企业，有大量[[专利]]。
[[Category:科技公司]]</text>
    </revision>
  </page>
  <page>
    <title>小米</title><ns>0</ns><id>20</id>
    <revision>
      <id>20</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Otheruses|subject=一种谷物|other=小米科技}}
'''小米'''是一种耐旱的[[谷物]]，可以煮[[粥]]。[[陕西]]的[[农民]]在秋天[[收获]]它。
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>谷物</title><ns>0</ns><id>21</id>
    <revision>
      <id>21</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''谷物'''包括[[小米]]、[[玉米]]和[[小麦]]，由[[农民]]种植和[[收获]]，可以煮[[粥]]。
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>玉米</title><ns>0</ns><id>22</id>
    <revision>
      <id>22</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''玉米'''是一种[[谷物]]，常与[[小麦]]、[[小米]]轮作，秋天由[[农民]][[收获]]。
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>小麦</title><ns>0</ns><id>23</id>
    <revision>
      <id>23</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''小麦'''是一种[[谷物]]，[[陕西]]的[[农民]]在夏天[[收获]]它，随后种[[玉米]]。
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>粥</title><ns>0</ns><id>24</id>
    <revision>
      <id>24</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''粥'''由[[小米]]、[[玉米]]等[[谷物]]加水煮成。
[[Category:食物]]</text>
    </revision>
  </page>
  <page>
    <title>水果</title><ns>0</ns><id>25</id>
    <revision>
      <id>25</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''水果'''是可以生吃的果实，如[[苹果]]和[[梨]]，在[[果园]]里[[收获]]。
[[Category:水果]]</text>
    </revision>
  </page>
  <page>
    <title>梨</title><ns>0</ns><id>26</id>
    <revision>
      <id>26</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''梨'''是一种[[水果]]。[[烟台]]的[[果园]]常把它和[[苹果]]种在一起。
[[Category:水果]]
[[Category:农作物]]</text>
    </revision>
  </page>
  <page>
    <title>果园</title><ns>0</ns><id>27</id>
    <revision>
      <id>27</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''果园'''是[[农民]]种植[[苹果]]、[[梨]]等[[水果]]的地方。[[烟台]]的果园在秋天[[收获]]。
[[Category:农业]]</text>
    </revision>
  </page>
  <page>
    <title>收获</title><ns>0</ns><id>28</id>
    <revision>
      <id>28</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''收获'''是[[农民]]收割[[小米]]、[[小麦]]、[[玉米]]等[[谷物]]，或在[[果园]]摘下[[苹果]]等[[水果]]。
[[Category:农业]]</text>
    </revision>
  </page>
  <page>
    <title>农民</title><ns>0</ns><id>29</id>
    <revision>
      <id>29</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''农民'''种植[[小麦]]、[[小米]]等[[谷物]]，或经营[[果园]]，靠[[收获]]为生。
[[Category:农业]]</text>
    </revision>
  </page>
  <page>
    <title>烟台</title><ns>0</ns><id>30</id>
    <revision>
      <id>30</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''烟台'''是山东的城市，[[果园]]很多，[[农民]]每年[[收获]]大量[[苹果]]和[[梨]]。
[[Category:农业产区]]</text>
    </revision>
  </page>
  <page>
    <title>陕西</title><ns>0</ns><id>31</id>
    <revision>
      <id>31</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''陕西'''是中国的省，[[农民]]种植[[苹果]]、[[小米]]和[[小麦]]。
[[Category:农业产区]]</text>
    </revision>
  </page>
  <page>
    <title>恐龙</title><ns>0</ns><id>32</id>
    <revision>
      <id>32</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''恐龙'''是生活在[[侏罗纪]]和[[白垩纪]]的爬行动物，如[[霸王龙]]。[[古生物学]]通过[[化石]]认识它们，[[博物馆]]展出它们的[[骨架]]。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>恐龙 (消歧义)</title><ns>0</ns><id>33</id>
    <revision>
      <id>33</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''恐龙'''可以指：
* [[恐龙]]，已灭绝的爬行动物
* [[恐龙 (俗语)]]，一个带贬义的[[网络语言|网络用语]]
{{消歧義}}</text>
    </revision>
  </page>
  <page>
    <title>恐龙 (俗语)</title><ns>0</ns><id>34</id>
    <revision>
      <id>34</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''恐龙'''在[[网络语言]]里是对[[网友]]外貌的贬称，多见于[[网恋]]和[[聊天室]]，与[[青蛙 (俗语)|青蛙]]相对。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>青蛙 (俗语)</title><ns>0</ns><id>35</id>
    <revision>
      <id>35</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''青蛙'''在[[网络语言]]里与[[恐龙 (俗语)|恐龙]]相对，是[[聊天室]]里对[[网友]]的贬称。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>网络语言</title><ns>0</ns><id>36</id>
    <revision>
      <id>36</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''网络语言'''是[[网友]]在[[聊天室]]和[[论坛]]里的用语，如[[恐龙 (俗语)|恐龙]]和[[青蛙 (俗语)|青蛙]]。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>网友</title><ns>0</ns><id>37</id>
    <revision>
      <id>37</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''网友'''是在[[论坛]]或[[聊天室]]认识的人，彼此使用[[网络语言]]，有时发展成[[网恋]]。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>网恋</title><ns>0</ns><id>38</id>
    <revision>
      <id>38</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''网恋'''是[[网友]]在[[聊天室]]里开始的恋爱。初次[[约会]]失望的人，会用[[恐龙 (俗语)|恐龙]]、[[青蛙 (俗语)|青蛙]]取笑对方。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>聊天室</title><ns>0</ns><id>39</id>
    <revision>
      <id>39</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''聊天室'''和[[论坛]]一样是[[网友]]交谈的地方，产生了[[网恋]]，以及[[恐龙 (俗语)|恐龙]]等[[网络语言]]。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>论坛</title><ns>0</ns><id>40</id>
    <revision>
      <id>40</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''论坛'''是[[网友]]发帖的网站，与[[聊天室]]一同带来了[[网络语言]]。
[[Category:网络文化]]</text>
    </revision>
  </page>
  <page>
    <title>约会</title><ns>0</ns><id>41</id>
    <revision>
      <id>41</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''约会'''是两人约定见面，[[网恋]]的[[网友]]也不例外。
[[Category:社交]]</text>
    </revision>
  </page>
  <page>
    <title>化石</title><ns>0</ns><id>42</id>
    <revision>
      <id>42</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''化石'''是岩层里的生物遗迹。[[古生物学]]研究[[侏罗纪]]和[[白垩纪]]的[[恐龙]]化石，并在[[博物馆]]装成[[骨架]]。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>霸王龙</title><ns>0</ns><id>43</id>
    <revision>
      <id>43</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''霸王龙'''是[[白垩纪]]的肉食[[恐龙]]，它的[[化石]][[骨架]]陈列在许多[[博物馆]]。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>侏罗纪</title><ns>0</ns><id>44</id>
    <revision>
      <id>44</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''侏罗纪'''在[[白垩纪]]之前，留下了许多[[恐龙]][[化石]]。
[[Category:地质年代]]
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>白垩纪</title><ns>0</ns><id>45</id>
    <revision>
      <id>45</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''白垩纪'''在[[侏罗纪]]之后。[[化石]]表明，[[霸王龙]]等[[恐龙]]在它的末期灭绝。
[[Category:地质年代]]
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>古生物学</title><ns>0</ns><id>46</id>
    <revision>
      <id>46</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''古生物学'''通过[[化石]]研究[[恐龙]]等[[侏罗纪]]、[[白垩纪]]的生物，标本多存于[[博物馆]]。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>博物馆</title><ns>0</ns><id>47</id>
    <revision>
      <id>47</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''博物馆'''收藏和展出标本，如[[古生物学]]发掘的[[恐龙]][[化石]]和[[霸王龙]][[骨架]]。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>骨架</title><ns>0</ns><id>48</id>
    <revision>
      <id>48</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''骨架'''是动物的全副骨骼。[[博物馆]]用[[化石]]装出[[霸王龙]]等[[恐龙]]的骨架。
[[Category:古生物]]</text>
    </revision>
  </page>
  <page>
    <title>苹果电脑</title><ns>0</ns><id>49</id><redirect title="苹果公司" />
    <revision>
      <id>49</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[苹果公司]]</text>
    </revision>
  </page>
  <page>
    <title>苹果计算机</title><ns>0</ns><id>50</id><redirect title="苹果公司" />
    <revision>
      <id>50</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[苹果公司]]</text>
    </revision>
  </page>
  <page>
    <title>Apple Computer</title><ns>0</ns><id>51</id><redirect title="苹果公司" />
    <revision>
      <id>51</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[苹果公司]]</text>
    </revision>
  </page>
  <page>
    <title>手机</title><ns>0</ns><id>52</id><redirect title="智慧型手機" />
    <revision>
      <id>52</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[智慧型手機]]</text>
    </revision>
  </page>
  <page>
    <title>智能手机</title><ns>0</ns><id>53</id><redirect title="智慧型手機" />
    <revision>
      <id>53</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[智慧型手機]]</text>
    </revision>
  </page>
  <page>
    <title>小米公司</title><ns>0</ns><id>54</id><redirect title="小米科技" />
    <revision>
      <id>54</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[小米科技]]</text>
    </revision>
  </page>
  <page>
    <title>苹果手表</title><ns>0</ns><id>55</id><redirect title="Apple Watch" />
    <revision>
      <id>55</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[Apple Watch]]</text>
    </revision>
  </page>
  <page>
    <title>谷子</title><ns>0</ns><id>56</id><redirect title="小米" />
    <revision>
      <id>56</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[小米]]</text>
    </revision>
  </page>
  <page>
    <title>暴龙</title><ns>0</ns><id>57</id><redirect title="霸王龙" />
    <revision>
      <id>57</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[霸王龙]]</text>
    </revision>
  </page>
  <page>
    <title>网络流行语</title><ns>0</ns><id>58</id><redirect title="网络语言" />
    <revision>
      <id>58</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[网络语言]]</text>
    </revision>
  </page>
  <page>
    <title>粮食</title><ns>0</ns><id>59</id><redirect title="谷物" />
    <revision>
      <id>59</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[谷物]]</text>
    </revision>
  </page>
  <page>
    <title>果农</title><ns>0</ns><id>60</id><redirect title="农民" />
    <revision>
      <id>60</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[农民]]</text>
    </revision>
  </page>
  <page>
    <title>相亲</title><ns>0</ns><id>61</id><redirect title="约会" />
    <revision>
      <id>61</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[约会]]</text>
    </revision>
  </page>
  <page>
    <title>丰收</title><ns>0</ns><id>62</id><redirect title="收获" />
    <revision>
      <id>62</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[收获]]</text>
    </revision>
  </page>
  <page>
    <title>采摘</title><ns>0</ns><id>63</id><redirect title="收获" />
    <revision>
      <id>63</id><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#重定向 [[收获]]</text>
    </revision>
  </page>
</mediawiki>
